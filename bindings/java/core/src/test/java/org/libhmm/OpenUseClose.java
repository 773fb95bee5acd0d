package org.libhmm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Prints by how many kilobytes the process grows in a million rounds of open, use and close. */
public final class OpenUseClose {
  private OpenUseClose() {}

  public static void main(String[] arguments) throws IOException {
    rounds(100_000);
    long before = residentKilobytes();
    rounds(1_000_000);
    System.out.print(residentKilobytes() - before);
  }

  private static void rounds(int count) {
    Tokens tokens = new Tokens();
    for (int round = 0; round < count; round++) {
      try (Segmenter segmenter = Segmenter.create()) {
        segmenter.tokenize("我们在北京", TextOptions.WORDS, tokens);
      }
      if (round % 10 == 0) {
        try (Model model = Fixtures.boxes();
            OnlineInference stream = OnlineInference.exact(model)) {
          model.viterbi(0, 1);
          stream.push(Observations.of(0, 1));
        }
      }
    }
  }

  private static long residentKilobytes() throws IOException {
    return Files.readAllLines(Paths.get("/proc/self/status")).stream()
        .filter(line -> line.startsWith("RssAnon:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .getAsLong();
  }
}
