// A dictionary compiled for one model: finds its entries among the steps of a text.
//
// Entries are kept by a 64-bit hash of their steps' keys. A filter tells which steps and lengths
// are worth hashing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "text/segmenter/dictionary.h"
#include "text/segmenter/steps.h"
#include "text/segmenter/terms.h"
#include "text/segmenter/user_filter.h"

namespace hmm {

struct UserMatch {
  uint16_t first;  // steps
  uint16_t end;
  uint32_t frequency;
  EntryRule rule;  // with kSplitAt, it stands for one cut, at `first`
};

struct UserScratch {
  TermFolder folder;
  Scratch<uint32_t> starts;
  std::vector<UserMatch> matches;
};

class UserWords {
 public:
  // `model` must outlive this.
  UserWords(const SegmenterModel& model, const Dictionary& dictionary);

  // Fills scratch.matches with the entries that bear on cuts.
  template <class Unit>
  void find(const ScannedText<Unit>& text, size_t steps, UserScratch& scratch) const;

  // Of the entry for exactly these steps, or -1.
  template <class Unit>
  int16_t tag_of(const ScannedText<Unit>& text, size_t first, size_t end,
                 UserScratch& scratch) const;

  // Whether an entry goes on past this edge step, which is then no safe break.
  template <class Unit>
  bool crosses(const ScannedText<Unit>& text, size_t edge, UserScratch& scratch) const;

  [[nodiscard]] const std::vector<std::string>& tag_names() const { return tag_names_; }

  // Of the entries in force, whatever their order and spelling; 0 if there are none.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_; }

 private:
  struct Entry {
    uint64_t hash = 0;  // 0 in a free slot
    uint32_t value = 0;
    int16_t tag = -1;
    EntryRule rule = EntryRule::kNone;
    uint8_t longest = 0;  // steps of the longest entry that starts with these kFilteredSteps
  };

  struct Compiled {
    Entry entry;
    uint64_t prefix_hash = 0;  // of the first kFilteredSteps, if there are more
    uint8_t steps = 0;
  };

  template <class Unit>
  uint64_t key_of(const ScannedText<Unit>& text, size_t step, TermFolder& folder) const;
  [[nodiscard]] size_t slot_for(uint64_t hash) const;
  [[nodiscard]] size_t home_of(uint64_t hash) const {
    return static_cast<size_t>(hash >> slot_shift_);
  }
  template <class Unit>
  uint64_t hash_of(const ScannedText<Unit>& text, size_t first, size_t count,
                   TermFolder& folder) const;
  template <class Unit>
  void find_longer(const ScannedText<Unit>& text, size_t steps, size_t first, const Entry& prefix,
                   UserScratch& scratch) const;
  void insert(const Compiled& word);
  void add_match(const Entry& entry, size_t first, size_t end,
                 std::vector<UserMatch>& matches) const;

  Compiled compile(const Dictionary& dictionary, const Dictionary::Entry& source,
                   const Steps& steps, TermFolder& folder);
  void compute_fingerprint();

  const SegmenterModel& model_;
  std::vector<Entry> entries_;  // open addressing; the size is a power of two
  int slot_shift_ = 0;
  bool forces_single_steps_ = false;
  UserFilter filter_;
  std::vector<uint64_t> crossed_edges_;     // keys, sorted
  std::vector<std::vector<uint8_t>> cuts_;  // for kSplitAt: steps from the start of the word
  std::vector<std::string> tag_names_;
  uint64_t fingerprint_ = 0;
};

}  // namespace hmm
