#include "text/tagger/tag_decoder.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "trellis/score_rows.h"

namespace hmm {
namespace {

// In a counts model a word cannot take a tag that is 1,000 times less likely than its best.
constexpr float kBeamNats = 6.9F;
constexpr int kWidestBeam = 254;  // leaves out the lowest score that a row can hold

}  // namespace

// Lists the words that are not among the recent ones, and returns their number.
template <class Unit>
size_t TagDecoder::recall_words(size_t stride, const Unit* text, std::span<const WordToTag> words) {
  const size_t first = words.front().begin;
  const size_t size = (words.back().end - first) * sizeof(Unit);
  char* bytes = padded_text_.data();
  std::copy_n(reinterpret_cast<const char*>(text + first), size, bytes);
  std::fill_n(bytes + size, RecentWords::kReadAhead, 0);

  const RecentWords::Entries recent = recent_.entries(stride);
  RecentWords::Key* keys = recent_keys_.data();
  uint32_t* missing = missing_.data();
  uint16_t* symbols = pair_symbols_.data() + 1;
  WordRows* rows = rows_.data() + 1;
  size_t count = 0;
  for (uint32_t t = 0; t < words.size(); ++t) {
    const RecentWords::Key key =
        RecentWords::key_of<Unit>(bytes + (words[t].begin - first) * sizeof(Unit),
                                  (words[t].end - words[t].begin) * sizeof(Unit));
    keys[count] = key;
    missing[count] = t;
    count += recent.read(key, rows[t], symbols[t]) ? 0 : 1;
  }
  return count;
}

// A pass for each stage keeps branches on the text apart from the loads, which then overlap.
template <class Unit>
void TagDecoder::look_up_words(const TaggerModel& model, const Unit* text,
                               std::span<const WordToTag> words, size_t count) {
  const TaggerTables& tables = model.tables();
  const size_t stride = model.stride();
  const auto word_at = [&](size_t t) {
    return TextView<Unit>(text + words[t].begin, words[t].end - words[t].begin);
  };
  const uint32_t* missing = missing_.data();
  uint64_t* keys = keys_.data();
  for (size_t i = 0; i < count; ++i) keys[i] = form_of(tables.letters, word_at(missing[i])).key();

  WordRows* rows = rows_.data() + 1;
  uint16_t* symbols = pair_symbols_.data() + 1;
  const auto set = [&](size_t t, const int8_t* own, uint16_t context) {
    rows[t] = {own, tables.contexts.block(context)};
    symbols[t] = tables.pairs.symbols[context];
  };
  uint32_t* unknown = unknown_.data();
  size_t unknown_count = 0;
  for (size_t i = 0; i < count; ++i) {
    const size_t slot = tables.words.slot(keys[i]);
    set(missing[i], tables.words.row(slot), tables.words.context(slot));
    unknown[unknown_count] = missing[i];
    unknown_count += tables.words.holds(slot, keys[i]) ? 0 : 1;
  }
  int8_t* guess = guesses_.data();
  for (const uint32_t t : std::span(unknown, unknown_count)) {
    set(t, guess, model.guess(spelling_of(tables.letters, word_at(t)), guess));
    guess += stride;
  }
}

void TagDecoder::look_up_pairs(const TaggerModel& model, size_t steps) {
  const PairTable& pairs = model.tables().pairs;
  const size_t width = 2 * model.stride();
  WordRows* rows = rows_.data();
  uint16_t* symbols = pair_symbols_.data();
  rows[0].context = rows[steps + 1].context = model.tables().contexts.block(model.edge_context());
  symbols[0] = symbols[steps + 1] = pairs.symbols[model.edge_context()];
  const int8_t* values = pairs.values.data();
  for (size_t t = 1; t <= steps + 1; ++t) {
    rows[t].pair = values + pairs.find(symbols[t - 1], symbols[t]) * width;
    __builtin_prefetch(rows[t].pair);
  }
}

void TagDecoder::decode_first_order(const TaggerModel& model, size_t steps, int32_t* tags,
                                    float* confidences) {
  const size_t stride = model.stride();
  const int16_t* scores = scores_.data();
  best_tags(model.chain(), scores, steps, table_.data(), tags);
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

void TagDecoder::decode(const TaggerModel& model, std::span<const WordToTag> words, int32_t* tags,
                        float* confidences) {
  const size_t steps = words.size();
  const size_t stride = model.stride();
  const bool has_given_tags = std::ranges::any_of(
      words, [](const WordToTag& word) { return word.given_tag != HMM_NO_TAG; });
  if (model.method() == HMM_TRAIN_CONTEXT && !has_given_tags && confidences == nullptr) {
    best_tags(model.chain(), rows_.data() + 1, steps, table_.data(), tags);
    return;
  }
  int16_t* scores = scores_.reserve(steps * stride);
  sum_tag_rows(rows_.data() + 1, steps, stride, scores);
  for (size_t t = 0; has_given_tags && t < steps; ++t) {
    if (static_cast<size_t>(words[t].given_tag) >= model.tags().size()) continue;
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

// All of it, whichever words turn out to be recent, so that the same call again allocates nothing.
void TagDecoder::reserve(size_t steps, size_t stride, size_t text_bytes) {
  padded_text_.reserve(text_bytes + RecentWords::kReadAhead);
  table_.reserve(checked_product(steps + 2, stride));
  guesses_.reserve(steps * stride);
  if (steps <= capacity_) return;
  capacity_ = 0;
  recent_keys_.reserve(steps);
  missing_.reserve(steps);
  keys_.reserve(steps);
  unknown_.reserve(steps);
  pair_symbols_.reserve(steps + 2);
  rows_.reserve(steps + 2);
  capacity_ = steps;
}

template <class Unit>
void TagDecoder::tag(const TaggerModel& model, const Unit* text, std::span<const WordToTag> words,
                     int32_t* tags, float* confidences) {
  if (words.empty()) return;
  reserve(words.size(), model.stride(),
          size_t{words.back().end - words.front().begin} * sizeof(Unit));
  const bool remembers = recent_.admit(model, words.size());
  uint32_t* missing = missing_.data();
  if (!remembers) std::iota(missing, missing + words.size(), 0U);
  const size_t count = remembers ? recall_words(model.stride(), text, words) : words.size();
  look_up_words(model, text, words, count);
  look_up_pairs(model, words.size());
  decode(model, words, tags, confidences);
  if (!remembers) return;
  const RecentWords::Entries recent = recent_.entries(model.stride());
  for (size_t i = 0; i < count; ++i) {
    recent.write(recent_keys_.data()[i], rows_.data()[missing[i] + 1],
                 pair_symbols_.data()[missing[i] + 1]);
  }
}

template void TagDecoder::tag(const TaggerModel&, const char*, std::span<const WordToTag>, int32_t*,
                              float*);
template void TagDecoder::tag(const TaggerModel&, const char16_t*, std::span<const WordToTag>,
                              int32_t*, float*);

}  // namespace hmm
