#include "unicode/char_table.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/hash.h"
#include "unicode/folding.h"

namespace hmm {
namespace {

template <class Values>
std::string_view bytes_of(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]};
}

bool is_scalar_value(uint32_t c) { return c < kCodePointLimit && (c < 0xD800 || c > 0xDFFF); }

}  // namespace

char32_t plain_char(char32_t c, CharInfo info) {
  if (!info.has(CharInfo::kNeedsIcu)) return fold_case_and_width(c);
  const std::u32string folded = fold_char(c);
  return folded.size() == 1 ? folded[0] : c;
}

CharTable::CharTable(std::span<const std::pair<char32_t, char32_t>> simplified, const IdOf& id_of) {
  AlignedVector<Mapping> mappings;
  for (const auto& [from, to] : simplified) {
    if (from != to) mappings.push_back({from, to});
  }
  mappings_ = Table<Mapping>(std::move(mappings));

  AlignedVector<CharInfo> infos;
  AlignedVector<uint16_t> blocks;
  std::map<std::string, uint16_t, std::less<>> known_blocks;
  std::vector<CharInfo> block(kBlock);
  std::vector<CharInfo> described(kBlock);
  for (char32_t first = 0; first < kCodePointLimit; first += kBlock) {
    for (char32_t i = 0; i < kBlock; ++i) {
      CharInfo info = describe_char(first + i);
      described[i] = info;
      const char32_t plain = plain_char(first + i, info);
      const char32_t simple = info.has(CharInfo::kHan) ? simplify(plain) : plain;
      if (simple != plain) info.bits |= CharInfo::kTraditional;
      block[i] = {info.bits | id_of(simple, info)};
    }
    fingerprint_ = hash_bytes(bytes_of(described), fingerprint_);
    if (first >= kBasicPlane) {
      const auto [known, is_new] = known_blocks.emplace(bytes_of(block), infos.size() / kBlock);
      blocks.push_back(known->second);
      if (!is_new) continue;
    }
    infos.insert(infos.end(), block.begin(), block.end());
  }
  infos_ = Table<CharInfo>(std::move(infos));
  blocks_ = Table<uint16_t>(std::move(blocks));
}

uint64_t CharTable::fingerprint(bool simplifies) const {
  return simplifies ? hash_bytes(bytes_of(mappings_), fingerprint_) : fingerprint_;
}

char32_t CharTable::simplify(char32_t c) const {
  const auto* found = std::ranges::lower_bound(mappings_, uint32_t{c}, {}, &Mapping::from);
  return found != mappings_.end() && found->from == c ? found->to : c;
}

std::vector<std::pair<char32_t, char32_t>> CharTable::simplified() const {
  std::vector<std::pair<char32_t, char32_t>> pairs;
  pairs.reserve(mappings_.size());
  for (const Mapping& mapping : mappings_) pairs.emplace_back(mapping.from, mapping.to);
  return pairs;
}

void CharTable::validate(size_t id_count) const {
  const auto good_block = [&](size_t block) { return (block + 1) * kBlock <= infos_.size(); };
  const auto good_info = [&](CharInfo info) {
    return info.id() < id_count && info.role() <= CharRole::kInvalid &&
           info.kind() <= HMM_TOKEN_INVALID &&
           info.has(CharInfo::kUnit) == (info.kind() < HMM_TOKEN_PUNCTUATION);
  };
  const auto good_mapping = [](Mapping mapping) {
    return is_scalar_value(mapping.from) && is_scalar_value(mapping.to);
  };
  if (infos_.size() < kBasicPlane || blocks_.size() != (kCodePointLimit - kBasicPlane) / kBlock ||
      !std::ranges::all_of(blocks_, good_block) || !std::ranges::all_of(infos_, good_info) ||
      !std::ranges::all_of(mappings_, good_mapping) ||
      !std::ranges::is_sorted(mappings_, {}, &Mapping::from)) {
    fail(HMM_ERROR_FORMAT, "the segmenter's character table is damaged");
  }
}

}  // namespace hmm
