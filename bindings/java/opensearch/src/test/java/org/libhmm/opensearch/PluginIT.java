package org.libhmm.opensearch;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.libhmm.Docs;

/** The manual's requests, and more, on a real server. Bodies here are JSON with ' for ". */
public class PluginIT {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Server server;

  @BeforeClass
  public static void start() throws Exception {
    server = new Server(FOLDER.getRoot().toPath());
    server.start(
        Path.of(System.getProperty("opensearch.prefix")),
        Path.of(System.getProperty("plugin.zip")));
  }

  @AfterClass
  public static void stop() throws InterruptedException {
    server.stop();
  }

  /** Sends the requests of one block of the manual, and returns the last answer. */
  private static String manual(int block, String fingerprint) throws Exception {
    String answer = null;
    for (String request : Docs.blocks("docs/opensearch.md", "http").get(block).split("\n\n")) {
      answer = server.send(200, request.replace("FINGERPRINT", fingerprint));
    }
    return answer;
  }

  private static String send(int status, String line, String body) throws Exception {
    return server.send(status, line + "\n" + body.replace('\'', '"'));
  }

  private static String terms(String index, String analyzer, String text) throws Exception {
    String body = "{'analyzer': '" + analyzer + "', 'text': '" + text + "'}";
    String answer = send(200, "POST " + index + "/_analyze", body);
    return String.join(" ", Docs.findAll("\"token\":\"(.*?)\"", answer));
  }

  private static String search(String index, String kind, String text) throws Exception {
    String query = "{'" + kind + "': {'text': '" + text + "'}}";
    String body = "{'query': " + query + ", 'highlight': {'fields': {'text': {}}}}";
    return send(200, "POST " + index + "/_search", body);
  }

  private static List<String> hits(String index, String kind, String text) throws Exception {
    return Docs.findAll("\"_id\":\"(.*?)\"", search(index, kind, text));
  }

  private static void contains(String part, String answer) {
    assertTrue(answer, answer.contains(part));
  }

  @Test
  public void analysesWithoutAnIndex() throws Exception {
    assertEquals("中 中国 国 kx3", terms("", "hmm", "中国，ＫＸ3"));
    assertEquals("中国 kx3", terms("", "hmm_query", "中国，ＫＸ3"));
    assertEquals("中 国 kx3", terms("", "hmm_units", "中国，ＫＸ3"));
    assertEquals("我们 在 北京", terms("", "hmm_words", "我们在北京。"));
  }

  @Test
  public void findsAndHighlightsPhrases() throws Exception {
    contains("请查看本月<em>销售</em><em>数据</em>", manual(0, ""));
    String text = "请查看本月销售数据";
    for (int start = 0; start < text.length(); start++) {
      for (int end = start + 1; end <= text.length(); end++) {
        String stretch = text.substring(start, end);
        contains(
            text.replace(stretch, "<em>" + stretch + "</em>"),
            search("/notes", "match_phrase", stretch).replace("</em><em>", ""));
      }
    }
    assertEquals(List.of(), hits("/notes", "match_phrase", "销数"));
  }

  @Test
  public void oneAnalyzerServesBothSides() throws Exception {
    String text = "中华人民共和国研究生命起源".repeat(30);
    send(
        200,
        "PUT /both",
        "{'mappings': {'properties': {'text': {'type': 'text', 'analyzer': 'hmm'}}}}");
    send(200, "PUT /both/_doc/1?refresh=true", "{'text': '" + text + "'}");
    for (String kind :
        List.of("match", "match_phrase", "match_phrase_prefix", "match_bool_prefix")) {
      assertEquals(List.of("1"), hits("/both", kind, text));
    }
  }

  @Test
  public void oldDocumentsStayFindableWhileTheDictionaryChanges() throws Exception {
    Path words = Files.writeString(server.files().resolve("products.txt"), "蓝港云盘\n");
    manual(1, "");
    assertEquals("蓝港云盘", terms("/products", "zh_query", "蓝港云盘"));
    assertFalse(terms("/products", "hmm_query", "蓝港云盘").contains("蓝港云盘"));

    Files.writeString(words, "蓝港云盘\n星岚同步\n");
    send(200, "POST /products/_close", "");
    send(200, "POST /products/_open?wait_for_active_shards=1", "");
    assertEquals("星 岚 同 步", terms("/products", "zh_query", "星岚同步"));
    assertEquals(List.of("1"), hits("/products", "match_phrase", "星岚同步"));

    manual(2, "");
    manual(3, Docs.findAll("\\[zh_query\\] .* put \\[(\\w+)\\]", server.log()).get(0));
    assertEquals("星岚同步", terms("/products", "zh_query", "星岚同步"));
    assertEquals(List.of("1"), hits("/products", "match_phrase", "星岚同步"));
  }

  @Test
  public void synonymsAndTags() throws Exception {
    manual(4, "");
    send(200, "PUT /articles/_doc/1", "{'text': '计算机科学'}");
    send(200, "PUT /articles/_doc/2?refresh=true", "{'text': '电话和大脑'}");
    assertEquals(List.of("1"), hits("/articles", "match", "电脑"));
    assertEquals("图书馆", terms("/articles", "zh_nouns", "他在图书馆读书。"));
  }

  private static String create(int status, String index, String settings) throws Exception {
    String analyzer = "{'zh': {'type': 'hmm_words', " + settings + "}}";
    return send(
        status, "PUT " + index, "{'settings': {'analysis': {'analyzer': " + analyzer + "}}}");
  }

  @Test
  public void listedWordsFollowTheFile() throws Exception {
    Files.writeString(server.files().resolve("short.txt"), "蓝港云盘");
    create(200, "/listed", "'user_dictionary': 'short.txt', 'user_words': ['星岚同步']");
    assertEquals("蓝港云盘 星岚同步", terms("/listed", "zh", "蓝港云盘星岚同步"));
    create(200, "/inline", "'user_words': ['星岚同步']");
    assertEquals("星岚同步", terms("/inline", "zh", "星岚同步"));
  }

  @Test
  public void aBadDefinitionFailsWithItsCauseAndSparesTheNode() throws Exception {
    Files.writeString(server.files().resolve("gbk.txt"), "蓝港云盘\n", Charset.forName("GBK"));
    contains("UTF-8", create(400, "/bad", "'user_dictionary': 'gbk.txt'"));
    contains("gbk.txt", create(400, "/bad", "'model': 'gbk.txt'"));
    contains("[absent.txt] is not a file", create(400, "/bad", "'user_dictionary': 'absent.txt'"));
    contains("is not a file", create(400, "/bad", "'user_dictionary': '../opensearch.yml'"));
    contains("user_dictionary", create(400, "/bad", "'user_dict': 'gbk.txt'"));
    send(404, "GET /bad", "");
    create(200, "/good", "'simplify': true");
    assertEquals("中国", terms("/good", "zh", "中國"));
  }
}
