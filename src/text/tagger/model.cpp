#include "text/tagger/model.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/utf8.h"
#include "trellis/chain.h"

namespace hmm {
namespace {

void require(bool holds, std::string_view part) {
  if (!holds) fail(HMM_ERROR_FORMAT, "the tagger is damaged: its ", part, " are not valid");
}

bool are_tag_names(const std::vector<std::string>& tags) {
  const auto is_name = [](const std::string& tag) {
    return !tag.empty() && std::min(tag.find('\0'), find_invalid_utf8(tag)) == std::string::npos;
  };
  return !tags.empty() && tags.size() <= kMaxTags && std::ranges::all_of(tags, is_name) &&
         std::set(tags.begin(), tags.end()).size() == tags.size();
}

bool has_sound_steps(const TaggerTables& tables) {
  const size_t width = tables.tags.size() + 1;
  if (std::ranges::any_of(tables.steps, [](int step) { return std::abs(step) > kMaxTagScore; })) {
    return false;
  }
  if (tables.method == HMM_TRAIN_CONTEXT) return tables.steps.size() == width * width;
  const size_t rows = tables.steps.size() / width;
  return tables.histories.size() == width * width &&
         std::ranges::all_of(tables.histories, [&](size_t row) { return row < rows; });
}

}  // namespace

TaggerModel::TaggerModel(TaggerTables tables) : tables_(std::move(tables)) {
  validate();
  prepare();
}

void TaggerModel::prepare() {
  identity_ = std::make_shared<char>();
  edge_context_ = tables_.contexts.find(kEdgeContext);
  if (method() != HMM_TRAIN_CONTEXT) return;
  const size_t edge = tags().size();
  chain_ = TagChain(tables_.steps, edge);
  const auto nats = [&](size_t from, size_t to) {
    return tables_.steps[from * (edge + 1) + to] / double{tables_.units_per_nat};
  };
  std::vector<double> start;
  std::vector<double> transitions;
  std::vector<double> end;
  for (size_t tag = 0; tag < edge; ++tag) {
    start.push_back(nats(edge, tag));
    end.push_back(nats(tag, edge));
    for (size_t next = 0; next < edge; ++next) transitions.push_back(nats(tag, next));
  }
  log_chain_ = std::make_shared<const Chain>(Chain::from_log_weights(start, transitions, end));
}

void TaggerModel::validate() const {
  const TaggerTables& t = tables_;
  require(t.method == HMM_TRAIN_CONTEXT || t.method == HMM_TRAIN_COUNTS, "method and tables");
  require(are_tag_names(t.tags), "tags");
  require(t.units_per_nat >= 0.1F && t.units_per_nat <= 1e4F, "units");
  require(t.letters.is_sound(), "letters");
  require(t.hints.is_sound(), "hints");
  require(t.clues.is_sound(stride()), "clues");
  const size_t contexts = t.contexts.size();
  require(t.contexts.is_sound(2 * stride()) && contexts <= UINT16_MAX, "contexts");
  require(t.pairs.is_sound(contexts, 2 * stride()), "pairs");
  require(t.words.is_sound(stride(), contexts), "words");
  require(has_sound_steps(t), "steps");
}

bool TaggerModel::knows(std::string_view word) const {
  const uint64_t key = form_of(tables_.letters, word).key();
  return tables_.words.holds(tables_.words.slot(key), key);
}

uint16_t TaggerModel::guess(const Spelling& word, int8_t* row) const {
  const uint32_t hint = tables_.hints.find(word.form.letters);
  std::array<const int8_t*, kMaxClues> rows;
  size_t count = 0;
  for_each_clue(word, hint, [&](const Clue& clue) {
    rows[count++] = tables_.clues.block(tables_.clues.find(clue.key));
  });
  merge_tag_rows({rows.data(), count}, tags().size(), row);
  return static_cast<uint16_t>(tables_.contexts.find(unknown_context(word, hint)));
}

}  // namespace hmm
