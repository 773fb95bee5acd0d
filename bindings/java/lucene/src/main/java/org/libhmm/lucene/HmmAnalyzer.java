package org.libhmm.lucene;

import java.io.IOException;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.libhmm.Mode;
import org.libhmm.TextOptions;
import org.libhmm.TokenSource;
import org.libhmm.Tokens;

/**
 * An {@link HmmTokenizer} alone: its terms are already folded. Index with {@link Mode#INDEX} and
 * search with {@link Mode#QUERY}, and any stretch of units finds its document as a phrase.
 */
public final class HmmAnalyzer extends Analyzer {
  static final Mode DEFAULT_MODE = Mode.INDEX;

  private final TokenSource source;
  private final TextOptions options;

  /** Uses the built-in model in {@link Mode#INDEX}, which can also serve for queries. */
  public HmmAnalyzer() {
    this(DEFAULT_MODE);
  }

  /** Uses the built-in model. */
  public HmmAnalyzer(Mode mode) {
    this(SharedSources.segmenter(null, null), TextOptions.of(mode));
  }

  /** Uses a segmenter or a tagger, which must stay open. Closing the analyzer leaves it open. */
  public HmmAnalyzer(TokenSource source, TextOptions options) {
    this.source = Objects.requireNonNull(source);
    this.options = Objects.requireNonNull(options);
  }

  @Override
  protected TokenStreamComponents createComponents(String field) {
    return new TokenStreamComponents(new HmmTokenizer(source, options));
  }

  /** Folds the text of prefix, wildcard and fuzzy queries as indexed terms are folded. */
  @Override
  protected TokenStream normalize(String field, TokenStream text) {
    return new TokenFilter(text) {
      private final CharTermAttribute term = addAttribute(CharTermAttribute.class);

      @Override
      public boolean incrementToken() throws IOException {
        if (!input.incrementToken()) {
          return false;
        }
        Tokens words = source.tokenize(term.toString(), options.mode(Mode.WORDS).continues(false));
        term.setEmpty();
        for (int word = 0; word < words.size(); word++) {
          term.append(words.term(word));
        }
        return true;
      }
    };
  }
}
