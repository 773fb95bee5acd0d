// From jieba's tags, which users' dictionaries carry, to those of Universal Dependencies.
#pragma once

#include <string_view>

namespace hmm {

// Any other tag is returned as it is. The result is empty for those that name no part of speech:
// an idiom (i), a set phrase (l) or a morpheme (g).
std::string_view universal_tag(std::string_view tag);

}  // namespace hmm
