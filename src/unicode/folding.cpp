#include "unicode/folding.h"

#include <unicode/unorm2.h>

#include <array>

#include "base/encoding.h"
#include "base/error.h"

namespace hmm {
namespace {

// U+FDFA, a whole phrase in one character, grows the most.
constexpr size_t kMaxGrowth = 18;

void check(UErrorCode status) {
  if (U_FAILURE(status) != 0) {
    fail(HMM_ERROR_INTERNAL, "ICU cannot fold text: ", u_errorName(status));
  }
}

const UNormalizer2* folder() {
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* instance = unorm2_getNFKCCasefoldInstance(&status);
  check(status);
  return instance;
}

std::u16string_view fold_into(std::u16string_view text, char16_t* out) {
  UErrorCode status = U_ZERO_ERROR;
  const int32_t length = unorm2_normalize(folder(), text.data(), narrow<int32_t>(text.size()), out,
                                          narrow<int32_t>(text.size() * kMaxGrowth), &status);
  check(status);
  return {out, static_cast<size_t>(length)};
}

}  // namespace

std::u16string_view fold_text(std::u16string_view text, Scratch<char16_t>& room) {
  return fold_into(text, room.reserve(text.size() * kMaxGrowth));
}

std::u32string fold_char(char32_t code_point) {
  std::array<char16_t, 2> units{};
  std::array<char16_t, 2 * kMaxGrowth> room{};
  size_t length = 0;
  append_char(code_point, units.data(), length);
  const std::u16string_view folded = fold_into({units.data(), length}, room.data());
  std::u32string result;
  for (size_t offset = 0; offset < folded.size();) result += next_char(folded, offset);
  return result;
}

bool joins_previous_when_folded(char32_t code_point) {
  return unorm2_hasBoundaryBefore(folder(), static_cast<UChar32>(code_point)) == 0;
}

}  // namespace hmm
