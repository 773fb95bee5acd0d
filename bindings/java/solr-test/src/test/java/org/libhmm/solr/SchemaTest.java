package org.libhmm.solr;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.analysis.util.FilesystemResourceLoader;
import org.apache.solr.SolrTestCaseJ4;
import org.junit.BeforeClass;
import org.junit.Test;
import org.libhmm.Docs;
import org.libhmm.lucene.HmmTokenizerFactory;

/** Runs the field types of the manual in a Solr core. */
public class SchemaTest extends SolrTestCaseJ4 {
  @BeforeClass
  public static void startCore() throws Exception {
    Path home = createTempDir();
    Path conf = Files.createDirectories(home.resolve("collection1/conf"));
    Files.writeString(conf.resolve("words.txt"), "蓝港云盘\n");
    HmmTokenizerFactory factory =
        new HmmTokenizerFactory(new HashMap<>(Map.of("userDictionary", "words.txt")));
    factory.inform(new FilesystemResourceLoader(conf, SchemaTest.class.getClassLoader()));
    String words = factory.fingerprint();
    Files.writeString(conf.resolve("synonyms.txt"), "电脑, 计算机\n");
    Files.writeString(
        conf.resolve("solrconfig.xml"),
        "<config><luceneMatchVersion>LATEST</luceneMatchVersion>"
            + "<dataDir>${solr.data.dir:}</dataDir>"
            + "<directoryFactory name='DirectoryFactory' class='solr.ByteBuffersDirectoryFactory'/>"
            + "<indexConfig><lockType>single</lockType></indexConfig>"
            + "<schemaFactory class='ClassicIndexSchemaFactory'/>"
            + "<requestHandler name='/select' class='solr.SearchHandler'/></config>");
    Files.writeString(
        conf.resolve("schema.xml"),
        "<schema name='test' version='1.7'><uniqueKey>id</uniqueKey>"
            + "<fieldType name='string' class='solr.StrField'/><field name='id' type='string'/>"
            + "<field name='text' type='text_zh'/><field name='wide' type='text_zh_synonyms'/>"
            + "<copyField source='text' dest='wide'/>"
            + String.join("", Docs.blocks("docs/lucene.md", "xml")).replace("FINGERPRINT", words)
            + "</schema>");
    initCore("solrconfig.xml", "schema.xml", home.toString());
    assertU(adoc("id", "1", "text", "请在蓝港云盘查看本月销售数据"));
    assertU(adoc("id", "2", "text", "计算机的销量"));
    assertU(adoc("id", "3", "text", "蓝色港口的云和盘子，电话和大脑"));
    assertU(commit());
  }

  private static void finds(String query, String id) {
    assertQ(req("q", query), "//result[@numFound=1]", "//str[@name='id'][.='" + id + "']");
  }

  @Test
  public void findsWordsAndPhrases() {
    finds("text:销售", "1");
    finds("text:蓝港云盘", "1");
    finds("text:\"看本月销\"", "1");
    finds("{!edismax qf=text pf=text}销售数据", "1");
  }

  @Test
  public void findsSynonyms() {
    finds("wide:电脑", "2");
  }

  @Test
  public void highlightsExactly() {
    assertQ(
        req("q", "text:\"月销售\"", "hl", "true", "hl.fl", "text"),
        "//arr[@name='text']/str[.='请在蓝港云盘查看本<em>月销售</em>数据']");
  }
}
