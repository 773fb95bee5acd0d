#include "text/segmenter/scanner.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <type_traits>

#include "text/segmenter/step_reader.h"

namespace hmm {
namespace {

enum AsciiClass : uint8_t { kNotInRun = 0, kInRun = 1, kIsLetter = 2, kIsCapital = 4 };

constexpr std::array<uint8_t, 256> kAsciiClasses = [] {
  std::array<uint8_t, 256> table{};
  for (size_t c = '0'; c <= '9'; ++c) table[c] = kInRun;
  for (size_t c = 'a'; c <= 'z'; ++c) table[c] = kInRun | kIsLetter;
  for (size_t c = 'A'; c <= 'Z'; ++c) table[c] = kInRun | kIsLetter | kIsCapital;
  return table;
}();

template <class Unit>
uint32_t value_of(Unit unit) {
  return static_cast<std::make_unsigned_t<Unit>>(unit);
}

// Whether a step of one character with the usual size of Han stands here, and if so its info.
bool read_wide(const CharInfo* basic_plane, const char* text, CharInfo& info) {
  uint16_t lead = 0;
  std::memcpy(&lead, text, sizeof lead);
  const uint32_t first_two = lead - 0x80E0U;
  const uint32_t third = value_of(text[2]) - 0x80U;
  if ((first_two & ~0x3F0FU) != 0 || third > 0x3F) return false;
  info = basic_plane[(((first_two * 0x4001) >> 2) & 0xFFC0) + third];
  return info.has(CharInfo::kWideSingle);
}

bool read_wide(const CharInfo* basic_plane, const char16_t* text, CharInfo& info) {
  info = basic_plane[*text];
  return info.has(CharInfo::kWideSingle);
}

// Reads Han, its punctuation and plain ASCII quickly, as though no other character could extend
// them. On meeting any other, it goes back one step and lets read_step read both.
template <class Unit>
class Scanner {
 public:
  Scanner(const ScanTables& tables, TextView<Unit> text, size_t offset, Step* steps)
      : tables_(tables),
        text_(text),
        place_(offset),
        first_(steps),
        next_(steps),
        checked_(steps) {}

  Scan scan(size_t max_code_points) {
    limit_ = static_cast<ptrdiff_t>(max_code_points);
    while (room() > 0) {
      read_wide_steps();
      if (offset() == text_.size() || room() == 0) break;
      if (!read_ascii()) [[unlikely]] {
        const size_t at = offset();
        check_last_step();
        if (offset() == at) read_any();
      }
    }
    if (offset() != text_.size()) check_last_step();
    const auto count = static_cast<size_t>(next_ - first_);
    const size_t code_points = max_code_points - static_cast<size_t>(room());
    add(kEndOfText, 0);
    pad_steps(next_ - 1);
    return {count, code_points};
  }

 private:
  static constexpr size_t kFetchAhead = 256;  // bytes
  static constexpr size_t kWideSize = sizeof(Unit) == 1 ? 3 : 1;

  [[nodiscard]] size_t offset() const { return static_cast<uint32_t>(place_); }
  [[nodiscard]] ptrdiff_t room() const { return limit_ - (next_ - first_); }
  [[nodiscard]] uint32_t unit_at(size_t at) const {
    return at < text_.size() ? value_of(text_[at]) : 0;
  }

  [[gnu::always_inline]] void add(CharInfo info, size_t size) {
    std::memcpy(static_cast<void*>(next_), &place_, sizeof place_);
    next_->info = info;
    place_ += (uint64_t{info.bits & tallied_} << 16) + size;
    ++next_;
  }

  [[gnu::always_inline]] void read_wide_steps() {
    const size_t most =
        std::min((text_.size() - offset()) / kWideSize, static_cast<size_t>(room()));
    const Step* const end = next_ + most;
    const CharInfo* const basic_plane = tables_.chars->basic_plane();
    CharInfo info{};
    for (const Unit* at = text_.data() + offset(); next_ != end && read_wide(basic_plane, at, info);
         at += kWideSize) {
      // Text is read once, and would push the model's tables out of the cache.
      const uintptr_t ahead = reinterpret_cast<uintptr_t>(at) + kFetchAhead;
      __builtin_prefetch(reinterpret_cast<const void*>(ahead), 0, 0);  // NOLINT(*-int-to-ptr)
      add(info, kWideSize);
    }
  }

  [[gnu::always_inline]] bool read_ascii() {
    const uint32_t first = unit_at(offset());
    if (first >= 0x80) return false;
    if (kAsciiClasses[first] != kNotInRun) return read_ascii_run();
    const CharInfo info = tables_.chars->basic_plane()[first];
    const uint32_t second = unit_at(offset() + 1);
    const bool is_lone_space = first == ' ' && second > ' ' && second != 0x7F;
    if (info.role() != CharRole::kSingle && first != '\n' && !is_lone_space) return false;
    add(info, 1);
    return true;
  }

  [[gnu::always_inline]] bool read_ascii_run() {
    const size_t limit = std::min(text_.size(), offset() + kMaxTokenLength);
    size_t end = offset();
    uint32_t classes = 0;
    for (; end < limit; ++end) {
      const uint32_t of_unit = kAsciiClasses[std::min(value_of(text_[end]), 0xFFU)];
      if (of_unit == kNotInRun) break;
      classes |= of_unit;
    }
    const uint32_t after = unit_at(end);
    if (unit_at(end - 1) <= '9' && (after == '.' || after == ',')) return false;
    const size_t length = end - offset();
    const uint32_t folds = (classes & kIsCapital) != 0 ? CharInfo::kFolds : 0;
    add({run_info((classes & kIsLetter) != 0, length == 4).bits | folds}, length);
    limit_ -= static_cast<ptrdiff_t>(length - 1);
    return true;
  }

  // Reads the last step again, if it was read quickly.
  [[gnu::always_inline]] void check_last_step() {
    if (next_ == checked_) return;
    --next_;
    if (unit_at(next_->offset) < 0x80)
      limit_ += static_cast<ptrdiff_t>(offset() - next_->offset - 1);
    place_ = next_->place();
    read_any();
  }

  [[gnu::always_inline]] void read_any() {
    const AnyStep step = read_step(*tables_.chars, text_, offset());
    add(step.info, step.size);
    limit_ -= step.code_points - 1;
    checked_ = next_;
  }

  const ScanTables& tables_;
  TextView<Unit> text_;
  uint32_t tallied_ = CharInfo::kUnit | tables_.term_flags;
  uint64_t place_;  // of the next step
  Step* first_;
  Step* next_;
  Step* checked_;        // the steps before it need no second look
  ptrdiff_t limit_ = 0;  // the code points allowed, less those beyond the first of each step
};

// In a loop of its own, whose chains of loads are short, so that many are under way at once.
void find_pairs(PairIndex pairs, std::span<Step> steps) {
  uint32_t previous_id = kEdgeId;
  for (Step& step : steps) {
    const uint32_t id = step.info.id();
    const uint32_t slot = pairs.slot(previous_id, id);
    __builtin_prefetch(pairs.slots + slot);
    step.pair_slot = slot;
    previous_id = id;
  }
}

}  // namespace

template <class Unit>
Scan scan_steps(const ScanTables& tables, TextView<Unit> text, size_t offset,
                size_t max_code_points, Step* steps) {
  const Scan found = Scanner<Unit>(tables, text, offset, steps).scan(max_code_points);
  if (tables.pairs.slots != nullptr) find_pairs(tables.pairs, {steps, found.steps + 1});
  return found;
}

template Scan scan_steps(const ScanTables&, TextView<char>, size_t, size_t, Step*);
template Scan scan_steps(const ScanTables&, TextView<char16_t>, size_t, size_t, Step*);

}  // namespace hmm
