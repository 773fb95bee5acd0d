// Prints the Han words of ICU's word-breaking dictionary as `word count`. Debian ships that list
// only compiled into ICU's data library.
#include <unicode/ucharstrie.h>
#include <unicode/udata.h>
#include <unicode/uniset.h>
#include <unicode/unistr.h>

#include <cmath>
#include <cstdint>
#include <iostream>
#include <string>

namespace {

// ICU stores costs: negative log-probabilities in tenths of a nat, at most 255.
long long count_of_cost(int cost) { return std::llround(std::exp((255 - cost) / 10.0)); }

}  // namespace

int main() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUDataMemoryPointer data(
      udata_open(U_ICUDATA_NAME "-brkitr", "dict", "cjdict", &status));
  const icu::UnicodeSet han(u"[:Han:]", status);
  if (U_FAILURE(status) != 0) {
    std::cerr << "cannot open ICU's dictionary: " << u_errorName(status) << '\n';
    return 1;
  }
  // The data starts with the byte offset of its trie.
  const void* memory = udata_getMemory(data.getAlias());
  const std::int32_t trie_offset = *static_cast<const std::int32_t*>(memory);
  const char16_t* trie = static_cast<const char16_t*>(memory) + trie_offset / 2;
  for (icu::UCharsTrie::Iterator entry(trie, 0, status); entry.next(status) != 0;) {
    if (han.containsAll(entry.getString()) != 0) {
      std::string word;
      std::cout << entry.getString().toUTF8String(word) << ' ' << count_of_cost(entry.getValue())
                << '\n';
    }
  }
  return U_FAILURE(status) != 0 ? 1 : 0;
}
