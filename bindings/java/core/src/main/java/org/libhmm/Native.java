package org.libhmm;

/** The functions of the JNI library. A path or a name is UTF-8 that ends in NUL. */
final class Native {
  static {
    NativeLibrary.load();
  }

  private Native() {}

  static native String version();

  static native String simdTarget();

  static native long modelLoad(byte[] path);

  static native long modelLoadMemory(byte[] bytes);

  static native long modelLoadBuiltin(int kind);

  static native void modelSave(long model, byte[] path, int format);

  static native byte[] modelSaveMemory(long model, int format);

  static native long modelWithName(long model, byte[] name, byte[] notice);

  static native void modelFree(long model);

  static native void modelInfo(long model, ModelInfo result);

  static native int[] modelShape(long model);

  static native double[] modelGet(long model, int parameter);

  static native byte[] modelName(long model, int which, int index);

  static native int[] modelEncode(long model, byte[] names, long[] offsets);

  static native long builderCreate(
      int family, int covariance, int states, int symbols, int features, int components);

  static native void builderSet(long builder, int parameter, double[] values);

  static native void builderSetNames(long builder, int which, byte[] names, long[] offsets);

  static native long builderFinish(long builder);

  static native void builderFree(long builder);

  static native double viterbi(long model, int type, Object data, long cells, int[] path);

  static native double forward(long model, int type, Object data, int steps);

  static native double posteriors(long model, int type, Object data, int steps, double[] result);

  static native void viterbiBatch(
      long model, int type, Object data, long[] offsets, long cells, int[] paths, double[] scores);

  static native void forwardBatch(
      long model, int type, Object data, long[] offsets, double[] scores);

  static native void posteriorsBatch(
      long model, int type, Object data, long[] offsets, double[] posteriors, double[] scores);

  static native void pairPosteriors(long model, int type, Object data, int steps, double[] result);

  static native void posteriorDecode(long model, int type, Object data, long cells, int[] path);

  static native int bestPaths(
      long model, int type, Object data, int steps, int[] paths, double[] scores);

  static native double pathLogProbability(long model, int type, Object data, int[] path);

  static native void table(long model, int kind, int type, Object data, int steps, double[] result);

  static native int sample(
      long model, long seed, int features, int[] states, int[] ints, double[] doubles);

  static native void samplePaths(
      long model, int type, Object data, int steps, long seed, int count, int[] paths);

  static native void stationary(long model, double[] distribution);

  static native long streamCreate(long model, int decoding, int lag);

  static native void streamPush(long stream, int type, Object data, int steps);

  static native double streamPredict(long stream, long ahead, double[] distribution);

  static native int[] streamRead(long stream);

  static native void streamFinish(long stream);

  static native void streamReset(long stream);

  static native void streamFree(long stream);

  static native long fit(
      long builder,
      int type,
      Object data,
      long[] offsets,
      int[] labels,
      FitOptions options,
      Monitor monitor,
      FitReport report);

  static native long statisticsCreate(long model);

  static native void statisticsAdd(
      long statistics,
      int type,
      Object data,
      long[] offsets,
      int[] labels,
      FitOptions options,
      Monitor monitor);

  static native void statisticsMerge(long statistics, long other);

  static native double statisticsLogLikelihood(long statistics);

  static native long statisticsSteps(long statistics);

  static native long statisticsUpdate(long statistics, FitOptions options);

  static native byte[] statisticsSave(long statistics);

  static native long statisticsLoad(long model, byte[] bytes);

  static native void statisticsFree(long statistics);

  static native long dictionaryLoad(byte[] path);

  static native long dictionaryLoadMemory(byte[] text);

  static native void dictionaryFree(long dictionary);

  static native long segmenterCreate(long model, long dictionary);

  static native void segmenterFree(long segmenter);

  static native int tokenize(
      boolean tags,
      long source,
      char[] text,
      int start,
      int length,
      int mode,
      int flags,
      Tokens result,
      int[] records,
      int recordRoom,
      char[] terms,
      int termRoom);

  static native long[] segmentBatch(
      long segmenter, char[] text, long[] offsets, int mode, int flags, Tokens result);

  static native long segmenterFingerprint(long segmenter, int mode, int flags);

  static native long taggerCreate(long model, long segmenter);

  static native void taggerFree(long tagger);

  static native byte[] tagName(long tagger, int tag);

  static native void tagWords(
      long tagger, char[] text, long[] words, long[] sentences, int[] tags, float[] confidences);

  static native long corpusCreate();

  static native void corpusAdd(long corpus, byte[] name, byte[] text, int format, int flags);

  static native void corpusFree(long corpus);

  static native long train(
      boolean tagger,
      long corpus,
      long base,
      int method,
      int iterations,
      long seed,
      Monitor monitor);

  static native long[] evaluateSegmenter(long segmenter, long gold);

  static native long[] evaluateTagger(long tagger, long gold, long[] confusions);
}
