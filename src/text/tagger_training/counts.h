// The generative tagger: a second-order HMM estimated from counts.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/progress.h"
#include "text/tagger_training/data.h"

namespace hmm {

inline constexpr float kUnitsPerNat = 16;
// How often an entry of a tag dictionary counts as seen.
inline constexpr float kDictionaryCount = 0.1F;

// Counts may be fractions, as Baum-Welch's are.
struct TagCounts {
  explicit TagCounts(const TaggerData& data)
      : tags(data.tags.size()), words(data.types.size() * tags) {}

  [[nodiscard]] std::span<float> of(size_t type) { return {&words[type * tags], tags}; }
  [[nodiscard]] std::span<const float> of(size_t type) const { return {&words[type * tags], tags}; }

  // Counts the steps of a sentence, from edge to edge.
  void add_steps(std::span<const uint32_t> path, float weight);

  size_t tags;
  std::vector<float> words;
  // For two tags, how often each came next. The index `tags` is the edge.
  std::map<std::pair<uint32_t, uint32_t>, std::vector<float>> steps;
};

// Of the tagged sentences and the tag dictionaries.
TagCounts count_tags(const TaggerData& data);

TaggerModel estimate_tagger(const TaggerData& data, const TagCounts& counts);

// Two of its parts: `hints` and `clues`, and `contexts`.
void estimate_spelling(const TaggerData& data, const TagCounts& counts, TaggerTables& tables);
KeyedRows estimate_neighbours(const TaggerData& data);

// Learns from the unlabelled sentences too, starting from the counts. 0 iterations is the default.
TaggerModel train_tagger_by_baum_welch(const TaggerData& data, uint32_t iterations,
                                       const Progress& progress);

}  // namespace hmm
