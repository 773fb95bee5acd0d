/**
 * Hidden Markov models ({@link org.libhmm.Model}), Chinese word segmentation ({@link
 * org.libhmm.Segmenter}) and part-of-speech tagging ({@link org.libhmm.Tagger}).
 *
 * <p>Whatever holds native memory is a {@link org.libhmm.Handle}: close it, and share it among
 * threads freely. What the library refuses is an {@link org.libhmm.HmmException}. Logarithms are
 * natural, flat matrices are row-major, and states and symbols count from 0. An enum's constants
 * are in the order of their numbers in {@code hmm.h}.
 */
package org.libhmm;
