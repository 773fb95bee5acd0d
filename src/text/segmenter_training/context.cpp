#include "text/segmenter_training/context.h"

#include <algorithm>

#include "text/segmenter_training/export.h"
#include "text/segmenter_training/margin.h"

namespace hmm {
namespace {

struct Recipe {
  uint32_t epochs;
  float margin;  // in updates
  float dropout;
};

constexpr Recipe kPlain{15, 30, 0.08F};
// Word lists treble the features of a position, and so how far one update moves its score.
constexpr Recipe kWithLists{15, 80, 0.15F};

// A handful of pieces needs more passes to outweigh the base. No dropout: one feature may hold all
// that the base knows of a word.
Recipe recipe_to_continue(size_t pieces) {
  return {static_cast<uint32_t>(std::clamp<size_t>(2000 / (pieces + 1), 10, 40)), 100, 0};
}

LabelChain bmes_chain() {
  LabelChain chain{.labels = kBmesCount};
  for (size_t from = 0; from <= kBmesCount; ++from) {
    for (size_t to = 0; to <= kBmesCount; ++to) {
      const bool cut_after = from == kBmesCount || ends_word(from);
      const bool cut_before = to == kBmesCount || starts_word(to);
      chain.allowed_steps.push_back(cut_after == cut_before ? 1 : 0);
    }
  }
  return chain;
}

ChainWeights learn(const TrainingParts& parts, const Recipe& recipe, uint64_t seed,
                   const Progress& progress) {
  const PerceptronOptions perceptron{.epochs = recipe.epochs,
                                     .margin = recipe.margin,
                                     .dropout = recipe.dropout,
                                     .seed = seed,
                                     .progress = [&](size_t epoch, double done, double error_rate) {
                                       progress.report(done, static_cast<uint32_t>(epoch + 1),
                                                       1 - error_rate);
                                     }};
  const auto source = [&](size_t piece, size_t /*epoch*/) -> const TrainingSequence& {
    return parts.features.sequence(piece);
  };
  return train_perceptron(bmes_chain(), parts.pieces.size(), source, import_weights(parts),
                          perceptron);
}

}  // namespace

SegmenterWeights train_context_segmenter(const Corpus& corpus, const SegmenterWeights& base,
                                         const ContextOptions& options) {
  const bool continuing = !base.unigrams.empty();
  if (continuing && !corpus.character_maps.empty()) {
    fail(HMM_ERROR_ARGUMENT,
         "a model that continues from another keeps its character map; leave out ",
         corpus.character_maps[0].name);
  }
  const Progress& progress = options.progress;
  const SymbolReader reader(continuing ? base.character_map
                                       : read_character_maps(corpus.character_maps));
  const std::vector<LabelledPiece> pieces = reader.pieces(corpus, progress);
  const TrainingLexicon lexicon(corpus.word_lists, pieces, base, reader, progress.part(0, 0.1));
  const TraitFinder finder(lexicon, reader, continuing);
  SegmenterFeatures features(pieces, lexicon, finder, progress.part(0.1, 0.2));
  const TrainingParts parts{pieces, base, reader, lexicon, finder, features};

  Recipe recipe = corpus.word_lists.empty() ? kPlain : kWithLists;
  if (continuing) recipe = recipe_to_continue(pieces.size());
  if (options.iterations > 0) recipe.epochs = options.iterations;
  const ChainWeights learned = learn(parts, recipe, options.seed, progress.part(0.2, 0.9));
  SegmenterWeights weights = export_weights(
      parts, learned, [&](double done) { progress.part(0.9, 1).report(done, recipe.epochs); });
  weights.margin = continuing ? base.margin : measure_margin(weights, pieces);
  progress.report(1, recipe.epochs);
  return weights;
}

}  // namespace hmm
