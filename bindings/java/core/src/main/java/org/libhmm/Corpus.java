package org.libhmm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;

/**
 * Sentences and word lists to train or evaluate on. A malformed line is reported by file and
 * number, and then nothing has been added. Interrupting the thread cancels training.
 */
public final class Corpus extends MutableHandle {
  /** What a source holds. */
  public enum Format {
    /** One of the next three, told from the content. */
    SENTENCES,
    /** A sentence a line, with blanks between words. */
    SPACED,
    /** The same, as {@code word/tag}. */
    TAGGED,
    CONLLU,
    /** For a segmenter, raw text; for a tagger, spaced words. */
    UNLABELLED,
    /** Lines of {@code word [frequency] [tag]}. */
    WORD_LIST,
    /** Lines of {@code word tag...}: the tags that a word may have. */
    TAG_DICTIONARY,
    /** Lines of {@code traditional simplified}, a character of each. */
    CHARACTER_MAP
  }

  /** How a source is read. */
  public enum Flag {
    /** Reads CoNLL-U's XPOS column, not UPOS. */
    XPOS,
    /** The source follows another convention: learn from it, but not its cuts. */
    AUXILIARY
  }

  private Corpus(long address) {
    super(address, Native::corpusFree);
  }

  /** Makes an empty corpus. */
  public static Corpus create() {
    return new Corpus(Native.corpusCreate());
  }

  /** Adds a UTF-8 file of spaced, tagged or CoNLL-U sentences. */
  public Corpus add(Path file) {
    return add(file, Format.SENTENCES);
  }

  /** Adds a UTF-8 file. */
  public Corpus add(Path file, Format format, Flag... flags) {
    return add(Utf8.terminated(file), null, format, flags);
  }

  /** Adds what a file would hold. */
  public Corpus addText(String text, Format format, Flag... flags) {
    return add(null, text.getBytes(UTF_8), format, flags);
  }

  /** Trains a model for {@link Segmenter#create(Model, Dictionary)}. */
  public Model trainSegmenter(TrainOptions options) {
    return call(corpus -> options.train(false, corpus));
  }

  /** Trains a model for {@link Tagger#create(Model, Segmenter)}. */
  public Model trainTagger(TrainOptions options) {
    return call(corpus -> options.train(true, corpus));
  }

  private Corpus add(byte[] path, byte[] text, Format format, Flag[] flags) {
    run(corpus -> Native.corpusAdd(corpus, path, text, format.ordinal(), bits(flags)));
    return this;
  }

  private static int bits(Flag[] flags) {
    int bits = 0;
    for (Flag flag : flags) {
      bits |= 1 << flag.ordinal();
    }
    return bits;
  }
}
