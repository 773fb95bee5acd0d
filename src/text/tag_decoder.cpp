#include "text/tag_decoder.h"

#include <algorithm>
#include <limits>

#include "trellis/score_rows.h"

namespace hmm {
namespace {

// In a counts model a word cannot take a tag that is 1,000 times less likely than its best.
constexpr float kBeamNats = 6.9F;
constexpr int kWidestBeam = 254;  // leaves out the lowest score that a row can hold

}  // namespace

// A pass for each stage keeps branches on the text apart from the loads, which then overlap.
template <class Unit>
void TagDecoder::look_up_words(const TaggerModel& model, const Unit* text,
                               std::span<const WordToTag> words) {
  const TaggerTables& tables = model.tables();
  const size_t steps = words.size();
  const auto word_at = [&](size_t t) {
    return TextView<Unit>(text + words[t].begin, words[t].end - words[t].begin);
  };
  uint64_t* keys = keys_.reserve(steps);
  for (size_t t = 0; t < steps; ++t) keys[t] = form_of(tables.letters, word_at(t)).key();

  WordRows* rows = rows_.reserve(steps + 2) + 1;
  uint16_t* contexts = contexts_.reserve(steps + 2) + 1;
  uint32_t* unknown = unknown_.reserve(steps);
  size_t unknown_count = 0;
  for (size_t t = 0; t < steps; ++t) {
    const size_t slot = tables.words.slot(keys[t]);
    rows[t].own = tables.words.row(slot);
    contexts[t] = tables.words.context(slot);
    unknown[unknown_count] = static_cast<uint32_t>(t);
    unknown_count += tables.words.holds(slot, keys[t]) ? 0 : 1;
  }

  int8_t* guess = guesses_.reserve(checked_product(unknown_count, model.stride()));
  for (const uint32_t t : std::span(unknown, unknown_count)) {
    contexts[t] = model.guess(spelling_of(tables.letters, word_at(t)), guess);
    rows[t].own = guess;
    guess += model.stride();
  }
}

void TagDecoder::look_up_neighbours(const TaggerModel& model, size_t steps) {
  const TaggerTables& tables = model.tables();
  WordRows* rows = rows_.data();
  uint16_t* contexts = contexts_.data();
  contexts[0] = contexts[steps + 1] = static_cast<uint16_t>(tables.contexts.find(kEdgeContext));
  rows[0].context = tables.contexts.block(contexts[0]);
  for (size_t t = 1; t <= steps + 1; ++t) {
    rows[t].context = tables.contexts.block(contexts[t]);
    const std::array<size_t, 2> pairs = tables.find_pairs(contexts[t - 1], contexts[t]);
    rows[t].pairs = {tables.pairs.block(pairs[0]), tables.pairs.block(pairs[1])};
  }
}

void TagDecoder::decode_first_order(const TaggerModel& model, size_t steps, int32_t* tags,
                                    float* confidences) {
  const size_t stride = model.stride();
  const int16_t* scores = scores_.data();
  best_tags(model.chain(), scores, steps, table_.reserve(steps * stride), tags);
  if (confidences == nullptr) return;

  const size_t states = model.tags().size();
  const float nats_per_unit = 1 / model.tables().units_per_nat;
  float* rows = log_scores_.reserve(steps * states);
  for (size_t t = 0; t < steps; ++t) {
    std::transform(scores + t * stride, scores + t * stride + states, rows + t * states,
                   [&](int16_t score) {
                     return score == kRuledOut ? -std::numeric_limits<float>::infinity()
                                               : static_cast<float>(score) * nats_per_unit;
                   });
  }
  double* posteriors = posteriors_.reserve(steps * states);
  posterior_rows(model.log_chain(), rows, states, steps, posteriors, trellis_);
  for (size_t t = 0; t < steps; ++t) {
    confidences[t] = static_cast<float>(posteriors[t * states + tags[t]]);
  }
}

void TagDecoder::decode_second_order(const TaggerModel& model, size_t steps, int32_t* tags,
                                     float* confidences) {
  const float units_per_nat = model.tables().units_per_nat;
  const int beam = std::min(static_cast<int>(kBeamNats * units_per_nat), kWidestBeam);
  lattice_.start(model.second_order_chain());
  for (size_t t = 0; t < steps; ++t) lattice_.add(scores_.data() + t * model.stride(), beam);
  lattice_.finish(tags);
  if (confidences != nullptr) lattice_.confidences(tags, 1.0 / units_per_nat, confidences);
}

template <class Unit>
void TagDecoder::tag(const TaggerModel& model, const Unit* text, std::span<const WordToTag> words,
                     int32_t* tags, float* confidences) {
  const size_t steps = words.size();
  if (steps == 0) return;
  const size_t stride = model.stride();
  int16_t* scores = scores_.reserve(checked_product(steps, stride));
  look_up_words(model, text, words);
  look_up_neighbours(model, steps);
  sum_tag_rows(rows_.data() + 1, steps, stride, scores);
  bool has_given_tags = false;
  for (size_t t = 0; t < steps; ++t) {
    if (words[t].given_tag == HMM_NO_TAG) continue;
    has_given_tags = true;
    if (std::cmp_greater_equal(words[t].given_tag, model.tags().size())) continue;
    std::fill_n(scores + t * stride, stride, kRuledOut);
    scores[t * stride + words[t].given_tag] = 0;
  }
  if (model.method() == HMM_TRAIN_CONTEXT) {
    decode_first_order(model, steps, tags, confidences);
  } else {
    decode_second_order(model, steps, tags, confidences);
  }
  for (size_t t = 0; has_given_tags && t < steps; ++t) {
    if (words[t].given_tag == HMM_NO_TAG) continue;
    tags[t] = words[t].given_tag;
    if (confidences != nullptr) confidences[t] = 1;
  }
}

template void TagDecoder::tag(const TaggerModel&, const char*, std::span<const WordToTag>, int32_t*,
                              float*);
template void TagDecoder::tag(const TaggerModel&, const char16_t*, std::span<const WordToTag>,
                              int32_t*, float*);

}  // namespace hmm
