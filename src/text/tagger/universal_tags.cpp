#include "text/tagger/universal_tags.h"

#include <algorithm>
#include <array>

#include "base/fields.h"

namespace hmm {

std::string_view universal_tag(std::string_view tag) {
  struct Group {
    std::string_view universal;
    std::string_view members;
  };
  // As in UD's Chinese treebanks, measure words and words of time and place are nouns.
  static constexpr std::array<Group, 14> kGroups = {{
      {"ADJ", "a ag b bg z zg"},
      {"ADP", "p"},
      {"ADV", "ad d df dg vd"},
      {"CCONJ", "c"},
      {"INTJ", "e o"},
      {"NOUN", "an f in ln n ng q qe qg s t tg vn TIME"},
      {"NUM", "m mg mq"},
      {"PART", "h k u ud ug uj ul uv uz xc y yg"},
      {"PRON", "r rg rr rz"},
      {"PROPN", "j jn nr nrfg nrt ns nt nw nz LOC ORG PER"},
      {"PUNCT", "w"},
      {"VERB", "v vg vi vq"},
      {"X", "en eng nx x"},
      {"", "g i l"},
  }};
  for (const Group& group : kGroups) {
    if (std::ranges::count(split_at(' ', group.members), tag) > 0) return group.universal;
  }
  return tag;
}

}  // namespace hmm
