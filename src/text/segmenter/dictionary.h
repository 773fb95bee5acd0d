// A user's dictionary as it was written, apart from any model. docs/dictionaries.md has the syntax.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hmm {

inline constexpr size_t kMaxDictionaryBytes = size_t{1} << 30;

enum class EntryRule : uint8_t {
  kNone,
  kPrefer,
  kForce,
  kSplitAt,        // at the places that the entry gives
  kSplitAnywhere,  // where the model minds least
};

class Dictionary {
 public:
  struct Entry {
    uint32_t offset = 0;  // of the word
    uint32_t line = 0;
    uint32_t value = 0;  // the frequency; for kSplitAt, the argument of cuts()
    uint16_t length = 0;
    int16_t tag = -1;  // an index into tag_names()
    EntryRule rule = EntryRule::kPrefer;
  };

  // `name` stands for the file in messages, and may be empty.
  Dictionary(std::string_view text, std::string_view name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] const std::vector<std::string>& tag_names() const { return tag_names_; }
  [[nodiscard]] std::string_view word(const Entry& entry) const {
    return std::string_view(words_).substr(entry.offset, entry.length);
  }
  // In bytes from the start of the word, rising.
  [[nodiscard]] const std::vector<uint16_t>& cuts(const Entry& entry) const {
    return cuts_[entry.value];
  }

 private:
  class Parser;

  std::string name_;
  std::string words_;
  std::vector<Entry> entries_;
  std::vector<std::string> tag_names_;
  std::vector<std::vector<uint16_t>> cuts_;
};

}  // namespace hmm
