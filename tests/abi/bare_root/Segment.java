import org.libhmm.Segmenter;

/** Prints the words of its argument. */
final class Segment {
  private Segment() {}

  public static void main(String[] arguments) {
    try (Segmenter segmenter = Segmenter.create()) {
      System.out.println(String.join(" ", segmenter.words(arguments[0])));
    }
  }
}
