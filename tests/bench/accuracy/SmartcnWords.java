import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.cn.smart.HMMChineseTokenizer;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/** Copies standard input, with a space on both sides of each word that smartcn finds. */
final class SmartcnWords {
  private SmartcnWords() {}

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    Tokenizer tokenizer = new HMMChineseTokenizer();
    OffsetAttribute offsets = tokenizer.addAttribute(OffsetAttribute.class);
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      StringBuilder spaced = new StringBuilder();
      int copied = 0;
      tokenizer.setReader(new StringReader(line));
      tokenizer.reset();
      while (tokenizer.incrementToken()) {
        spaced.append(line, copied, offsets.startOffset()).append(' ');
        copied = offsets.endOffset();
        spaced.append(line, offsets.startOffset(), copied).append(' ');
      }
      tokenizer.close();
      out.println(spaced.append(line, copied, line.length()));
    }
  }
}
