package org.libhmm;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** The built jar, copied out of the checkout. */
public class JarIT {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();
  private Path folder;
  private Path jar;

  private static Path home(Class<?> type) throws URISyntaxException {
    return Paths.get(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  @Before
  public void copyJar() throws Exception {
    folder = temporary.getRoot().toPath();
    jar = Files.copy(home(Hmm.class), folder.resolve("libhmm.jar"));
  }

  @Test
  public void runsTheManualsExamplesAndLeavesNoFile() throws Exception {
    File scratch = temporary.newFolder();
    Docs.runExamples("docs/java.md", jar.toString(), folder, "-Djava.io.tmpdir=" + scratch);
    Docs.runExamples("README.md", jar.toString(), temporary.newFolder().toPath());
    assertEquals(0, scratch.list().length);
  }

  @Test
  public void loadsInTwoClassLoaders() throws Exception {
    URL[] path = {jar.toUri().toURL()};
    try (URLClassLoader first = new URLClassLoader(path, null);
        URLClassLoader second = new URLClassLoader(path, null)) {
      for (ClassLoader loader : new ClassLoader[] {first, second, first}) {
        Class<?> type = loader.loadClass(Segmenter.class.getName());
        Object segmenter = type.getMethod("create").invoke(null);
        Object words = type.getMethod("words", String.class).invoke(segmenter, "我们在北京");
        assertEquals("[我们, 在, 北京]", words.toString());
      }
    }
  }

  @Test
  public void withNoTemporaryFolderAPropertyNamesTheLibrary() throws Exception {
    try (JarFile file = new JarFile(jar.toFile())) {
      String platform = "linux-" + System.getProperty("os.arch").replace("amd64", "x86_64");
      JarEntry library = file.getJarEntry("org/libhmm/natives/" + platform + "/libhmm_jni.so");
      Files.copy(file.getInputStream(library), folder.resolve("own.so"));
    }
    String noFolder = "-Djava.io.tmpdir=absent";
    String main = PrintVersion.class.getName();
    String advice = Docs.java(folder, 1, noFolder, "-cp", withTests(), main);
    assertTrue(advice, advice.contains("-Dlibhmm.library="));
    assertEquals(
        Hmm.version(),
        Docs.java(folder, 0, noFolder, "-Dlibhmm.library=own.so", "-cp", withTests(), main));
  }

  @Test
  public void aMillionRoundsLeaveMemoryFlat() throws Exception {
    String main = OpenUseClose.class.getName();
    String growth =
        Docs.java(folder, 0, "-Xms16m", "-Xmx16m", "-XX:+AlwaysPreTouch", "-cp", withTests(), main);
    System.out.println("A million rounds added " + growth + " kB");
    // The smallest leak, one block of 32 bytes in every tenth round, would add 3,125 kB.
    assertTrue(growth, Long.parseLong(growth) < 2000);
  }

  private String withTests() throws URISyntaxException {
    return jar + File.pathSeparator + home(JarIT.class);
  }

  public static final class PrintVersion {
    private PrintVersion() {}

    public static void main(String[] arguments) {
      System.out.print(Hmm.version());
    }
  }
}
