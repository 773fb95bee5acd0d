package org.libhmm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** Reads the examples out of the manual, and runs them. */
public final class Docs {
  public static final Path ROOT = Paths.get(System.getProperty("hmm.root")).normalize();

  private Docs() {}

  public static String read(String file) throws IOException {
    return new String(Files.readAllBytes(ROOT.resolve(file)), UTF_8);
  }

  /** Returns a page's fenced blocks of one language. */
  public static List<String> blocks(String page, String language) throws IOException {
    return findAll("(?ms)^```" + language + "\n(.*?)^```$", read(page));
  }

  /** Returns the first group of each match. */
  public static List<String> findAll(String pattern, String text) {
    List<String> found = new ArrayList<>();
    for (Matcher match = Pattern.compile(pattern).matcher(text); match.find(); ) {
      found.add(match.group(1));
    }
    return found;
  }

  /** Compiles each Java block in an empty folder, and checks it against its "Prints:" comment. */
  public static void runExamples(String page, String classPath, Path folder, String... options)
      throws Exception {
    List<String> examples = blocks(page, "java");
    assertFalse(examples.isEmpty());
    Files.copy(ROOT.resolve("models/examples/weather.json"), folder.resolve("weather.json"));
    for (String example : examples) {
      String name = findAll("public class (\\w+)", example).get(0);
      String source =
          Files.write(folder.resolve(name + ".java"), example.getBytes(UTF_8)).toString();
      String[] javac = {"-encoding", "UTF-8", "-proc:none", "-cp", classPath, source};
      assertEquals(name, 0, ToolProvider.getSystemJavaCompiler().run(null, null, null, javac));
      List<String> arguments = new ArrayList<>(Arrays.asList(options));
      arguments.addAll(Arrays.asList("-cp", classPath + File.pathSeparator + folder, name));
      String expected = findAll("(?s)/\\* Prints:\n(.*?)\\*/", example).get(0);
      assertEquals(name, expected, java(folder, 0, arguments.toArray(new String[0])));
    }
  }

  /** Runs another virtual machine, and returns its output, or its errors if it is meant to fail. */
  public static String java(Path folder, int status, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Paths.get(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Arrays.asList("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(Arrays.asList("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"));
    command.addAll(Arrays.asList(arguments));
    Path errors = folder.resolve("errors");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(errors.toFile())
            .start();
    String output = new String(Utf8.readAll(process.getInputStream()), UTF_8);
    int actual = process.waitFor();
    String complaints = new String(Files.readAllBytes(errors), UTF_8);
    assertEquals(output + complaints, status, actual);
    return status == 0 ? output : complaints;
  }
}
