#include "text/segmenter/user_words.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/hash.h"
#include "text/segmenter/scanner.h"
#include "text/segmenter/symbols.h"

namespace hmm {
namespace {

constexpr uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash + value + 1) * 0x9E3779B97F4A7C15;
  hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93;
  return hash ^ (hash >> 32);
}

// An entry's hash is 1 plus its steps' keys, each times the even factor for its place. It is odd,
// so 0 can mark a free slot.
constexpr std::array<uint64_t, kMaxTokenLength> kFactors = [] {
  std::array<uint64_t, kMaxTokenLength> factors{};
  for (size_t i = 0; i < factors.size(); ++i) factors[i] = mix(0, i) << 2 | 2;
  return factors;
}();

// Of up to kFilteredSteps, without a branch; 0 unless each is a character that the model knows.
uint64_t hash_of_characters(const CharInfo* steps, size_t count) {
  uint64_t hash = 1;
  bool known = true;
  for (size_t i = 0; i < kFilteredSteps; ++i) {
    const uint64_t inside = 0 - static_cast<uint64_t>(i < count);
    hash += (steps[i].id() & inside) * kFactors[i];
    known &= (steps[i].id() | ~inside) >= kFirstCharId;
  }
  return known ? hash : 0;
}

template <class... Parts>
[[noreturn]] void refuse(const Dictionary& dictionary, const Dictionary::Entry& entry,
                         const Parts&... parts) {
  fail(HMM_ERROR_DATA, dictionary.name(), dictionary.name().empty() ? "line " : ", line ",
       entry.line, ": ", quote(dictionary.word(entry)), parts...);
}

std::vector<uint8_t> cuts_in_steps(const Dictionary& dictionary, const Dictionary::Entry& entry,
                                   std::span<const uint32_t> steps) {
  std::vector<uint8_t> cuts;
  for (const uint32_t offset : dictionary.cuts(entry)) {
    const auto step = std::ranges::find(steps, offset);
    if (step == steps.end()) {
      refuse(dictionary, entry, " cannot be split inside a run of letters or digits, or an emoji");
    }
    cuts.push_back(static_cast<uint8_t>(step - steps.begin()));
  }
  return cuts;
}

}  // namespace

// Steps have the same key if they differ only in case, width, script or the number of blanks.
template <class Unit>
uint64_t UserWords::key_of(const ScannedText<Unit>& text, size_t step, TermFolder& folder) const {
  const CharInfo info = text.steps.infos[step];
  if (info.id() >= kFirstCharId) [[likely]]
    return info.id();
  if (info.role() == CharRole::kBlank) return 1;
  if (info.role() == CharRole::kLineEnd || info.role() == CharRole::kInvalid) return 2;
  TextView<Unit> term = text.of(step, step + 1);
  if (info.has(CharInfo::kTermFlags)) term = folder.fold(model_, term, true);
  uint64_t key = 0;
  for (size_t offset = 0; offset < term.size();) key = mix(key, next_char(term, offset));
  return key;
}

template <class Unit>
uint64_t UserWords::hash_of(const ScannedText<Unit>& text, size_t first, size_t count,
                            TermFolder& folder) const {
  uint64_t hash = 1;
  for (size_t i = 0; i < count; ++i) hash += key_of(text, first + i, folder) * kFactors[i];
  return hash;
}

size_t UserWords::slot_for(uint64_t hash) const {
  size_t slot = home_of(hash);
  while (std::min(entries_[slot].hash ^ hash, entries_[slot].hash) != 0) {
    slot = (slot + 1) & (entries_.size() - 1);
  }
  return slot;
}

UserWords::UserWords(const SegmenterModel& model, const Dictionary& dictionary)
    : model_(model), filter_(dictionary.entries().size()), tag_names_(dictionary.tag_names()) {
  const std::vector<Dictionary::Entry>& sources = dictionary.entries();
  size_t most = sources.size();
  for (const auto& source : sources)
    most += count_chars(dictionary.word(source)) > kFilteredSteps ? 1 : 0;
  entries_.resize(std::bit_ceil(std::max<size_t>(most + most / 2, 64)));
  slot_shift_ = 64 - std::countr_zero(entries_.size());

  // Entries go in by batches, so that the cache misses of a large table overlap.
  constexpr size_t kBatch = 32;
  StepScratch room;
  const Steps steps = room.reserve(kMaxTokenLength);
  std::array<Compiled, kBatch> batch;
  TermFolder folder;
  for (size_t first = 0; first < sources.size(); first += kBatch) {
    const size_t count = std::min(kBatch, sources.size() - first);
    for (size_t i = 0; i < count; ++i) {
      batch[i] = compile(dictionary, sources[first + i], steps, folder);
      __builtin_prefetch(&entries_[home_of(batch[i].entry.hash)]);
      __builtin_prefetch(&entries_[home_of(batch[i].prefix_hash)]);
    }
    for (size_t i = 0; i < count; ++i) insert(batch[i]);
  }
  std::ranges::sort(crossed_edges_);
  crossed_edges_.erase(std::ranges::unique(crossed_edges_).begin(), crossed_edges_.end());
  compute_fingerprint();
}

UserWords::Compiled UserWords::compile(const Dictionary& dictionary,
                                       const Dictionary::Entry& source, const Steps& steps,
                                       TermFolder& folder) {
  const ScannedText<char> word{dictionary.word(source), steps};
  const size_t count = scan_steps({&model_.chars, kMaxTokenLength}, word.text, steps).steps;
  for (size_t i = 0; i < count; ++i) {
    if (steps.id(i) != kEdgeId) continue;
    if (steps.infos[i].role() == CharRole::kLineEnd)
      refuse(dictionary, source, " holds a line end");
    if (i + 1 < count) crossed_edges_.push_back(key_of(word, i, folder));
  }
  Entry entry{hash_of(word, 0, count, folder), source.value, source.tag, source.rule};
  if (source.rule == EntryRule::kSplitAt) {
    entry.value = static_cast<uint32_t>(cuts_.size());
    cuts_.push_back(cuts_in_steps(dictionary, source, {steps.offsets, count}));
  }
  if (count >= 2) filter_.add(steps.infos, count);
  forces_single_steps_ |= count == 1 && source.rule == EntryRule::kForce;
  return {entry, count > kFilteredSteps ? hash_of(word, 0, kFilteredSteps, folder) : 0,
          static_cast<uint8_t>(count)};
}

void UserWords::insert(const Compiled& word) {
  Entry& entry = entries_[slot_for(word.entry.hash)];
  const uint8_t longest = entry.longest;
  entry = word.entry;
  entry.longest = longest;
  if (word.prefix_hash == 0) return;
  Entry& prefix = entries_[slot_for(word.prefix_hash)];
  prefix.hash = word.prefix_hash;
  prefix.longest = std::max(prefix.longest, word.steps);
}

void UserWords::compute_fingerprint() {
  std::vector<uint64_t> tag_hashes;
  tag_hashes.reserve(tag_names_.size());
  for (const std::string& name : tag_names_) tag_hashes.push_back(hash_bytes(name));
  for (const Entry& entry : entries_) {
    if (entry.rule == EntryRule::kNone) continue;
    uint64_t hash = mix(entry.hash, static_cast<uint64_t>(entry.rule));
    hash = mix(hash, entry.tag < 0 ? 0 : tag_hashes[static_cast<size_t>(entry.tag)]);
    if (entry.rule == EntryRule::kSplitAt) {
      for (const uint8_t cut : cuts_[entry.value]) hash = mix(hash, cut);
    } else {
      hash = mix(hash, entry.value);
    }
    fingerprint_ += hash;
  }
  for (const uint64_t key : crossed_edges_) fingerprint_ += mix(key, 1);
}

[[gnu::always_inline]] inline void UserWords::add_match(const Entry& entry, size_t first,
                                                        size_t end,
                                                        std::vector<UserMatch>& matches) const {
  const auto add = [&](size_t from, size_t to, uint32_t frequency, EntryRule rule) {
    matches.push_back({static_cast<uint16_t>(from), static_cast<uint16_t>(to), frequency, rule});
  };
  if (entry.rule == EntryRule::kNone) return;
  if (entry.rule != EntryRule::kSplitAt) {
    add(first, end, entry.value, entry.rule);
    return;
  }
  size_t part = first;
  for (const size_t cut : cuts_[entry.value]) {
    add(first + cut, first + cut, 0, EntryRule::kSplitAt);
    if (first + cut - part >= 2) add(part, first + cut, 0, EntryRule::kPrefer);
    part = first + cut;
  }
  if (end - part >= 2) add(part, end, 0, EntryRule::kPrefer);
}

template <class Unit>
void UserWords::find_longer(const ScannedText<Unit>& text, size_t steps, size_t first,
                            const Entry& prefix, UserScratch& scratch) const {
  uint64_t hash = prefix.hash;
  for (size_t i = kFilteredSteps; i < std::min<size_t>(prefix.longest, steps - first); ++i) {
    hash += key_of(text, first + i, scratch.folder) * kFactors[i];
    add_match(entries_[slot_for(hash)], first, first + i + 1, scratch.matches);
  }
}

template <class Unit>
void UserWords::find(const ScannedText<Unit>& text, size_t steps, UserScratch& scratch) const {
  uint32_t* const starts = scratch.starts.reserve(steps + kStepPadding);
  scratch.matches.clear();
  for (size_t i = 0; forces_single_steps_ && i < steps; ++i) {
    const Entry& entry = entries_[slot_for(hash_of(text, i, 1, scratch.folder))];
    if (entry.rule == EntryRule::kForce) add_match(entry, i, i + 1, scratch.matches);
  }
  for (const uint32_t start : std::span(starts, filter_.find(text.steps.infos, steps, starts))) {
    const size_t first = start >> 8;
    for (uint32_t lengths = start & 0xFF; lengths != 0; lengths &= lengths - 1) {
      const auto length = static_cast<size_t>(std::countr_zero(lengths));
      uint64_t hash = hash_of_characters(text.steps.infos + first, length);
      if (hash == 0) [[unlikely]]
        hash = hash_of(text, first, length, scratch.folder);
      const Entry& entry = entries_[slot_for(hash)];
      add_match(entry, first, first + length, scratch.matches);
      if (entry.longest != 0) find_longer(text, steps, first, entry, scratch);
    }
  }
}

template <class Unit>
int16_t UserWords::tag_of(const ScannedText<Unit>& text, size_t first, size_t end,
                          UserScratch& scratch) const {
  return entries_[slot_for(hash_of(text, first, end - first, scratch.folder))].tag;
}

template <class Unit>
bool UserWords::crosses(const ScannedText<Unit>& text, size_t edge, UserScratch& scratch) const {
  return !crossed_edges_.empty() &&
         std::ranges::binary_search(crossed_edges_, key_of(text, edge, scratch.folder));
}

template void UserWords::find(const ScannedText<char>&, size_t, UserScratch&) const;
template void UserWords::find(const ScannedText<char16_t>&, size_t, UserScratch&) const;
template int16_t UserWords::tag_of(const ScannedText<char>&, size_t, size_t, UserScratch&) const;
template int16_t UserWords::tag_of(const ScannedText<char16_t>&, size_t, size_t,
                                   UserScratch&) const;
template bool UserWords::crosses(const ScannedText<char>&, size_t, UserScratch&) const;
template bool UserWords::crosses(const ScannedText<char16_t>&, size_t, UserScratch&) const;

}  // namespace hmm
