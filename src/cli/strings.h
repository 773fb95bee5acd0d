// Small operations on UTF-8 text.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"

namespace hmm::cli {

// Of ASCII letters only.
std::string lower_case(std::string_view text);

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

std::string fixed(double value, int decimals);
std::string significant(double value, int digits);

// The shortest text that reads back as the same value.
std::string exact(double value);

template <class Texts>
std::string join(const Texts& texts, std::string_view separator) {
  std::string joined;
  std::string_view gap;
  for (const auto& text : texts) {
    (joined += gap) += text;
    gap = separator;
  }
  return joined;
}

}  // namespace hmm::cli
