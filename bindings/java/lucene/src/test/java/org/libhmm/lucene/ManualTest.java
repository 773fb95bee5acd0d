package org.libhmm.lucene;

import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.libhmm.Docs;

public class ManualTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void examplesPrintWhatTheySay() throws Exception {
    String classPath = System.getProperty("java.class.path");
    Docs.runExamples("docs/lucene.md", classPath, folder.getRoot().toPath());
  }
}
