// JSON text, as a tree that is just rich enough for a model.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hmm {

// A list keeps its items in the one of `numbers`, `strings` and `children` that suits them all,
// so that a long row takes no more memory than the model will.
struct JsonNode {
  enum class Kind { kNumber, kString, kList, kObject };

  Kind kind = Kind::kObject;
  std::string key;  // in its parent, if that is an object
  size_t line = 0;
  std::vector<double> numbers;
  std::vector<std::string> strings;
  std::vector<JsonNode> children;

  [[nodiscard]] size_t size() const { return numbers.size() + strings.size() + children.size(); }
  [[nodiscard]] const JsonNode* find(std::string_view name) const;
};

// Refuses, by line, text that is not UTF-8.
void check_json_encoding(std::string_view text);

// Reads one object. Takes a BOM and comments. Refuses, by line, bad syntax, a repeated key, deep
// nesting, a list of mixed kinds, and null, true and false.
JsonNode parse_json(std::string_view text);

// Valid UTF-8 in quotes, with escapes.
std::string json_string(std::string_view text);

}  // namespace hmm
