#include "text/user_words.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/hash.h"
#include "text/symbols.h"

namespace hmm {
namespace {

// Never 0, which marks a free slot.
uint64_t extend(uint64_t hash, uint64_t key) {
  hash = (hash + key) * 0x9E3779B97F4A7C15;
  return (hash ^ (hash >> 29)) | uint64_t{1} << 63;
}

uint32_t hash_pair(const Step* first) {
  return (uint32_t{first[0].info.id()} << 16 | first[1].info.id()) * 0x9E3779B1U;
}

// A filter word's low half has a bit for each entry: chosen by the pair if the entry is only that,
// else by its third symbol. The high half has a bit for each length from 2; the last is for all
// the longer ones.
constexpr size_t kLongestFiltered = 17;
uint32_t pair_bit(uint32_t pair_hash) { return 1U << ((pair_hash >> 5) % 16); }
uint32_t third_bit(const Step* first) { return 1U << (first[2].info.id() % 16); }
uint32_t length_bit(size_t length) { return 1U << (14 + std::min(length, kLongestFiltered)); }

template <class... Parts>
[[noreturn]] void refuse(const Dictionary& dictionary, const Dictionary::Entry& entry,
                         const Parts&... parts) {
  fail(HMM_ERROR_DATA, dictionary.name(), dictionary.name().empty() ? "line " : ", line ",
       entry.line, ": ", quote(dictionary.word(entry)), parts...);
}

std::vector<uint8_t> cuts_in_steps(const Dictionary& dictionary, const Dictionary::Entry& entry,
                                   std::span<const Step> steps) {
  std::vector<uint8_t> cuts;
  for (const uint32_t offset : dictionary.cuts(entry)) {
    const auto step = std::ranges::find(steps, offset, &Step::offset);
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
uint64_t UserWords::key_of(TextView<Unit> text, const Step* step, TermFolder& folder) const {
  if (step->info.id() >= kFirstCharId) [[likely]]
    return step->info.id();
  if (step->info.role() == CharRole::kBlank) return 1;
  if (step->info.role() == CharRole::kLineEnd || step->info.role() == CharRole::kInvalid) return 2;
  TextView<Unit> term = text_of(text, step, step + 1);
  if (step->info.has(CharInfo::kTermFlags)) term = folder.fold(model_, term, true);
  uint64_t key = 0;
  for (size_t offset = 0; offset < term.size();) key = extend(key, next_char(term, offset));
  return extend(key, 0);
}

size_t UserWords::slot_for(uint64_t hash) const {
  const size_t mask = entries_.size() - 1;
  auto slot = static_cast<size_t>(hash & mask);
  while (entries_[slot].hash != hash && entries_[slot].hash != 0) slot = (slot + 1) & mask;
  return slot;
}

UserWords::UserWords(const SegmenterModel& model, const Dictionary& dictionary)
    : model_(model), tag_names_(dictionary.tag_names()) {
  const std::vector<Dictionary::Entry>& sources = dictionary.entries();
  const size_t slots = std::bit_ceil(std::max<size_t>(sources.size() + sources.size() / 2, 64));
  entries_.resize(slots);
  filter_.resize(std::min<size_t>(slots * 2, size_t{1} << 22));
  filter_shift_ = 32 - static_cast<unsigned>(std::countr_zero(filter_.size()));

  // Entries go in by batches, so that the cache misses of a large table overlap.
  constexpr size_t kBatch = 32;
  std::array<Step, kMaxTokenLength + kStepPadding> steps{};
  std::array<Entry, kBatch> batch;
  TermFolder folder;
  for (size_t first = 0; first < sources.size(); first += kBatch) {
    const size_t count = std::min(kBatch, sources.size() - first);
    for (size_t i = 0; i < count; ++i) {
      batch[i] = compile(dictionary, sources[first + i], steps.data(), folder);
      __builtin_prefetch(&entries_[static_cast<size_t>(batch[i].hash & (slots - 1))]);
    }
    for (size_t i = 0; i < count; ++i) entries_[slot_for(batch[i].hash)] = batch[i];
  }
  std::ranges::sort(crossed_edges_);
  crossed_edges_.erase(std::ranges::unique(crossed_edges_).begin(), crossed_edges_.end());
  compute_fingerprint();
}

UserWords::Entry UserWords::compile(const Dictionary& dictionary, const Dictionary::Entry& source,
                                    Step* steps, TermFolder& folder) {
  const std::string_view word = dictionary.word(source);
  const size_t count = scan_steps(model_.chars, word, 0, kMaxTokenLength, 0, steps).steps;
  Entry entry{0, source.value, source.tag, source.rule};
  for (size_t i = 0; i < count; ++i) {
    if (steps[i].info.role() == CharRole::kLineEnd) refuse(dictionary, source, " holds a line end");
    const uint64_t key = key_of(word, steps + i, folder);
    entry.hash = extend(entry.hash, key);
    if (steps[i].info.id() == kEdgeId && i + 1 < count) crossed_edges_.push_back(key);
  }
  if (source.rule == EntryRule::kSplitAt) {
    entry.value = static_cast<uint32_t>(cuts_.size());
    cuts_.push_back(cuts_in_steps(dictionary, source, {steps, count}));
  }
  if (count >= 2) {
    const uint32_t pair = hash_pair(steps);
    filter_[filter_slot(pair)] |=
        length_bit(count) | (count == 2 ? pair_bit(pair) : third_bit(steps));
    longest_ = std::max(longest_, count);
  }
  return entry;
}

void UserWords::compute_fingerprint() {
  std::vector<uint64_t> tag_hashes;
  tag_hashes.reserve(tag_names_.size());
  for (const std::string& name : tag_names_) tag_hashes.push_back(hash_bytes(name));
  for (const Entry& entry : entries_) {
    if (entry.hash == 0) continue;
    uint64_t hash = extend(entry.hash, static_cast<uint64_t>(entry.rule));
    hash = extend(hash, entry.tag < 0 ? 0 : tag_hashes[static_cast<size_t>(entry.tag)]);
    if (entry.rule == EntryRule::kSplitAt) {
      for (const uint8_t cut : cuts_[entry.value]) hash = extend(hash, cut);
    } else {
      hash = extend(hash, entry.value);
    }
    fingerprint_ += hash;
  }
  for (const uint64_t key : crossed_edges_) fingerprint_ += extend(key, 1);
}

void UserWords::add_match(const Entry& entry, size_t first, size_t end,
                          std::vector<UserMatch>& matches) const {
  const auto add = [&](size_t from, size_t to, uint32_t frequency, EntryRule rule) {
    matches.push_back({static_cast<uint16_t>(from), static_cast<uint16_t>(to), frequency, rule});
  };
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
void UserWords::find_at(TextView<Unit> text, const Block& block, size_t first,
                        UserScratch& scratch) const {
  const Step* const steps = block.steps + first;
  const uint32_t filter = filter_[filter_slot(hash_pair(steps))];
  const size_t filtered = static_cast<size_t>(std::bit_width(filter)) - 15;
  const size_t longest =
      std::min(filtered == kLongestFiltered ? longest_ : filtered, block.count - first);
  uint64_t hash = extend(0, key_of(text, steps, scratch.folder));
  for (size_t length = 2; length <= longest; ++length) {
    hash = extend(hash, key_of(text, steps + length - 1, scratch.folder));
    if ((filter & length_bit(length)) == 0) continue;
    const Entry& entry = entries_[slot_for(hash)];
    if (entry.hash != 0) add_match(entry, first, first + length, scratch.matches);
  }
}

template <class Unit>
void UserWords::find(TextView<Unit> text, const Block& block, UserScratch& scratch) const {
  uint16_t* const starts = scratch.starts.reserve(block.count);
  size_t count = 0;
  for (size_t i = 0; i + 1 < block.count; ++i) {
    const uint32_t pair = hash_pair(block.steps + i);
    starts[count] = static_cast<uint16_t>(i);
    count +=
        size_t{(filter_[filter_slot(pair)] & (pair_bit(pair) | third_bit(block.steps + i))) != 0};
  }
  scratch.matches.clear();
  for (size_t i = 0; i < count; ++i) find_at(text, block, starts[i], scratch);
}

template <class Unit>
int16_t UserWords::tag_of(TextView<Unit> text, const Step* first, const Step* end,
                          UserScratch& scratch) const {
  uint64_t hash = 0;
  for (; first != end; ++first) hash = extend(hash, key_of(text, first, scratch.folder));
  return entries_[slot_for(hash)].tag;
}

template <class Unit>
bool UserWords::crosses(TextView<Unit> text, const Step* edge, UserScratch& scratch) const {
  return !crossed_edges_.empty() &&
         std::ranges::binary_search(crossed_edges_, key_of(text, edge, scratch.folder));
}

template void UserWords::find(TextView<char>, const Block&, UserScratch&) const;
template void UserWords::find(TextView<char16_t>, const Block&, UserScratch&) const;
template int16_t UserWords::tag_of(TextView<char>, const Step*, const Step*, UserScratch&) const;
template int16_t UserWords::tag_of(TextView<char16_t>, const Step*, const Step*,
                                   UserScratch&) const;
template bool UserWords::crosses(TextView<char>, const Step*, UserScratch&) const;
template bool UserWords::crosses(TextView<char16_t>, const Step*, UserScratch&) const;

}  // namespace hmm
