// A dictionary compiled for one model: finds its entries among the steps of a text.
//
// Entries are kept by a 64-bit hash of their steps' keys. A filter on the first two symbols tells
// which lengths are worth hashing, so most steps cost one look-up in a small table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "text/block.h"
#include "text/dictionary.h"
#include "text/terms.h"

namespace hmm {

struct UserMatch {
  uint16_t first;  // steps
  uint16_t end;
  uint32_t frequency;
  EntryRule rule;  // with kSplitAt, it stands for one cut, at `first`
};

struct UserScratch {
  TermFolder folder;
  Scratch<uint16_t> starts;
  std::vector<UserMatch> matches;
};

class UserWords {
 public:
  // `model` must outlive this.
  UserWords(const SegmenterModel& model, const Dictionary& dictionary);

  // Fills scratch.matches with the entries of two or more steps.
  template <class Unit>
  void find(TextView<Unit> text, const Block& block, UserScratch& scratch) const;

  // Of the entry for exactly these steps, or -1.
  template <class Unit>
  int16_t tag_of(TextView<Unit> text, const Step* first, const Step* end,
                 UserScratch& scratch) const;

  // Whether an entry goes on past this edge step, which is then no safe break.
  template <class Unit>
  bool crosses(TextView<Unit> text, const Step* edge, UserScratch& scratch) const;

  [[nodiscard]] const std::vector<std::string>& tag_names() const { return tag_names_; }

  // Of the entries in force, whatever their order and spelling; 0 if there are none.
  [[nodiscard]] uint64_t fingerprint() const { return fingerprint_; }

 private:
  struct Entry {
    uint64_t hash = 0;  // 0 in a free slot
    uint32_t value = 0;
    int16_t tag = -1;
    EntryRule rule = EntryRule::kPrefer;
  };

  template <class Unit>
  uint64_t key_of(TextView<Unit> text, const Step* step, TermFolder& folder) const;
  [[nodiscard]] size_t slot_for(uint64_t hash) const;
  [[nodiscard]] size_t filter_slot(uint32_t pair_hash) const { return pair_hash >> filter_shift_; }
  template <class Unit>
  void find_at(TextView<Unit> text, const Block& block, size_t first, UserScratch& scratch) const;
  void add_match(const Entry& entry, size_t first, size_t end,
                 std::vector<UserMatch>& matches) const;

  Entry compile(const Dictionary& dictionary, const Dictionary::Entry& source, Step* steps,
                TermFolder& folder);
  void compute_fingerprint();

  const SegmenterModel& model_;
  std::vector<Entry> entries_;  // open addressing; the size is a power of two
  std::vector<uint32_t> filter_;
  unsigned filter_shift_ = 0;
  size_t longest_ = 0;                      // in steps
  std::vector<uint64_t> crossed_edges_;     // keys, sorted
  std::vector<std::vector<uint8_t>> cuts_;  // for kSplitAt: steps from the start of the word
  std::vector<std::string> tag_names_;
  uint64_t fingerprint_ = 0;
};

}  // namespace hmm
