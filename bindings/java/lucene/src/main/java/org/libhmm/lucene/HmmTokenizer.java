package org.libhmm.lucene;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.apache.lucene.search.BoostAttribute;
import org.apache.lucene.util.AttributeFactory;
import org.libhmm.Mode;
import org.libhmm.Tagger;
import org.libhmm.TextOptions;
import org.libhmm.TokenSource;
import org.libhmm.Tokens;

/**
 * Gives a segmenter's or a tagger's tokens, without blanks and punctuation, from a reader of any
 * length. Positions count words in {@link Mode#WORDS}, and units in the other modes.
 *
 * <p>The stream is never a graph. In {@link Mode#INDEX} a word is stacked on its first unit and has
 * no position length: an index would not store it, and a query parser that saw one would list every
 * way to cut the query.
 */
public final class HmmTokenizer extends Tokenizer {
  private static final int FIRST_BUFFER_SIZE = 4096;

  /** When {@link Mode#INDEX} serves for queries, a lone character says less than a word. */
  private static final float CHARACTER_WEIGHT = 0.1f;

  private static final String[] TYPES =
      Arrays.stream(Tokens.Kind.values()).map(kind -> "<" + kind + ">").toArray(String[]::new);

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
  private final PositionIncrementAttribute increment =
      addAttribute(PositionIncrementAttribute.class);
  private final TypeAttribute type = addAttribute(TypeAttribute.class);
  private final PartOfSpeechAttribute partOfSpeech;
  private final BoostAttribute weight;

  private final TokenSource source;
  private final TextOptions lastChunk;
  private final TextOptions earlierChunk;
  private final boolean countsWords;
  private final Tokens tokens = new Tokens();

  private char[] buffer = new char[FIRST_BUFFER_SIZE];
  private int buffered;
  private boolean exhausted;
  private int next;

  /** The chars and the units before the buffer. */
  private int charsBefore;

  private int unitsBefore;
  private int lastPosition;

  /** Uses a segmenter or a tagger, which must stay open. Closing the tokenizer leaves it open. */
  public HmmTokenizer(TokenSource source, TextOptions options) {
    this(DEFAULT_TOKEN_ATTRIBUTE_FACTORY, source, options);
  }

  /** The same, with attributes from a given factory. */
  public HmmTokenizer(AttributeFactory attributes, TokenSource source, TextOptions options) {
    super(withoutLengths(attributes, options.mode()));
    this.source = source;
    lastChunk = effective(options);
    earlierChunk = lastChunk.continues(true);
    weight = options.mode() == Mode.INDEX ? addAttribute(BoostAttribute.class) : null;
    countsWords = options.mode() == Mode.WORDS;
    partOfSpeech = source instanceof Tagger ? addAttribute(PartOfSpeechAttribute.class) : null;
    if (partOfSpeech != null) {
      partOfSpeech.setKnownTags(((Tagger) source).tagNames());
    }
  }

  /** Pairs are always on, so that no query side asks for them of an index that has none. */
  static TextOptions effective(TextOptions options) {
    return options.pairs(true).continues(false);
  }

  /** Lucene's packed attributes would claim a length of 1 for words that span several units. */
  private static AttributeFactory withoutLengths(AttributeFactory attributes, Mode mode) {
    boolean packed = attributes == DEFAULT_TOKEN_ATTRIBUTE_FACTORY;
    return packed && mode == Mode.INDEX ? AttributeFactory.DEFAULT_ATTRIBUTE_FACTORY : attributes;
  }

  @Override
  public boolean incrementToken() throws IOException {
    do {
      while (next < tokens.size()) {
        int token = next++;
        Tokens.Kind kind = tokens.kind(token);
        if (kind.isSearchable()) {
          emit(token, kind);
          return true;
        }
      }
    } while (readChunk());
    return false;
  }

  private void emit(int token, Tokens.Kind kind) {
    clearAttributes();
    int length = tokens.termLength(token);
    tokens.copyTerm(token, term.resizeBuffer(length));
    term.setLength(length);
    offsets.setOffset(
        correctOffset(charsBefore + tokens.start(token)),
        correctOffset(charsBefore + tokens.end(token)));
    type.setType(TYPES[kind.ordinal()]);
    if (!countsWords) {
      int position = unitsBefore + tokens.position(token);
      increment.setPositionIncrement(position - lastPosition);
      lastPosition = position;
    }
    if (weight != null && kind == Tokens.Kind.WORD && tokens.span(token) == 1) {
      weight.setBoost(CHARACTER_WEIGHT);
    }
    if (partOfSpeech != null) {
      partOfSpeech.setTag(tokens.tag(token));
    }
  }

  private boolean readChunk() throws IOException {
    if (exhausted) {
      return false;
    }
    dropConsumed();
    while (!exhausted && buffered < buffer.length) {
      int count = input.read(buffer, buffered, buffer.length - buffered);
      exhausted = count < 0;
      buffered += Math.max(count, 0);
    }
    source.tokenize(buffer, 0, buffered, exhausted ? lastChunk : earlierChunk, tokens);
    next = 0;
    return true;
  }

  /** Less than a window is ever left, so the buffer stops growing at two. */
  private void dropConsumed() {
    int consumed = tokens.consumed();
    charsBefore = Math.addExact(charsBefore, consumed);
    unitsBefore += tokens.positions();
    buffered -= consumed;
    char[] old = buffer;
    if (buffered > old.length / 2) {
      buffer = new char[2 * old.length];
    }
    System.arraycopy(old, consumed, buffer, 0, buffered);
  }

  @Override
  public void end() throws IOException {
    super.end();
    int last = correctOffset(charsBefore + buffered);
    offsets.setOffset(last, last);
    if (!countsWords) {
      increment.setPositionIncrement(unitsBefore + tokens.positions() - 1 - lastPosition);
    }
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    tokens.clear();
    buffered = 0;
    exhausted = false;
    next = 0;
    charsBefore = 0;
    unitsBefore = 0;
    lastPosition = -1;
  }
}
