#include "format/json_text.h"

// The parser asserts that strtod takes the whole of each number, which fails under some locales.
#define JSON_ASSERT(condition) static_cast<void>(0)

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <istream>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "base/checked.h"
#include "base/utf8.h"

namespace hmm {
namespace {

using Json = nlohmann::json;
using Kind = JsonNode::Kind;

constexpr size_t kDeepest = 8;
constexpr size_t kMostKeys = 64;
constexpr size_t kMostLists = size_t{1} << 22;

// The parser puts the first byte of the locale's decimal mark in a number, and its value is wrong
// where the mark is longer, or another thread has another locale. Without a mark, as 125e-2 for
// 1.25, strtod reads a number alike everywhere. Android's libc++ has no from_chars for doubles.
double read_real(std::string text) {
  const size_t mark = text.find_first_not_of("-0123456789");
  if (mark != std::string::npos && text[mark] != 'e' && text[mark] != 'E') {
    text.erase(mark, 1);
    const size_t end = std::min(text.find_first_of("eE", mark), text.size());
    // An exponent too long to read is left as it is, as the mark's place then changes nothing.
    int32_t exponent = 0;
    const size_t digits = std::min(text.find_first_not_of("eE+", end), text.size());
    if (std::from_chars(text.data() + digits, text.data() + text.size(), exponent).ec !=
        std::errc::result_out_of_range) {
      text.resize(end);
      text += 'e';
      append(text, int64_t{exponent} - static_cast<int64_t>(end - mark));
    }
  }
  return std::strtod(text.c_str(), nullptr);
}

// Feeds the parser, and knows how far it has read.
class Source : public std::streambuf {
 public:
  explicit Source(std::string_view text) : counted_(text.data()) {
    char* first = const_cast<char*>(text.data());  // A get area is only read.
    setg(first, first, first + text.size());
  }

  // Of the latest byte that was read, from 1.
  size_t line() {
    for (; gptr() - counted_ > 1; ++counted_) {
      if (*counted_ == '\n' || (*counted_ == '\r' && counted_[1] != '\n')) ++line_;
    }
    return line_;
  }

  void skip(size_t length) { setg(eback(), gptr() + length, egptr()); }

 private:
  const char* counted_;
  size_t line_ = 1;
};

// Takes the parser's events.
class TreeBuilder {
 public:
  explicit TreeBuilder(Source& source) : source_(source) {}

  JsonNode take() { return std::move(root_); }

  bool null() { refuse(where(), "null has no meaning in a model"); }
  bool boolean(bool /*value*/) { refuse(where(), "true and false have no meaning in a model"); }
  bool binary(Json::binary_t& /*value*/) { refuse("this is not JSON"); }
  bool number_integer(int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) { return number(static_cast<double>(value)); }

  bool number_float(double /*value*/, const std::string& text) {
    const double value = read_real(text);
    if (!std::isfinite(value)) refuse(where(), "a number is too large");
    return number(value);
  }

  bool string(std::string& value) {
    JsonNode& holder = in_list() ? *open_.back() : add(Kind::kString);
    holder.strings.push_back(std::move(value));
    return check_one_kind(holder, holder.strings.size());
  }

  bool key(std::string& name) {
    if (open_.back()->find(name) != nullptr) refuse("the key ", quote(name), " is repeated");
    if (open_.back()->size() == kMostKeys) refuse("a model does not have so many keys");
    key_ = std::move(name);
    return true;
  }

  bool start_object(size_t /*size*/) {
    if (in_list()) refuse(where(), "a list holds numbers, names or lists, not objects");
    if (open_.empty()) root_.line = source_.line();
    return open(open_.empty() ? root_ : add(Kind::kObject));
  }

  bool start_array(size_t /*size*/) {
    check_limit(++lists_, kMostLists, "lists");
    return open(add(Kind::kList));
  }

  bool end_object() { return end_array(); }

  bool end_array() {
    open_.pop_back();
    return true;
  }

  // The parser's message reads "[id] parse error at line 1, column 2: reason".
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) {
    std::string_view reason = error.what();
    for (const std::string_view mark : {"] ", ": ", " - "}) {
      const size_t at = reason.find(mark);
      if (at != std::string_view::npos) reason.remove_prefix(at + mark.size());
    }
    reason = reason.substr(0, reason.find("; last read"));
    if (reason == "invalid literal") reason = "expected a finite number, or text in double quotes";
    refuse("this is not valid JSON: ", reason.substr(0, 200));
  }

 private:
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) {
    fail(HMM_ERROR_FORMAT, "line ", source_.line(), ": ", parts...);
  }

  [[nodiscard]] std::string where() const { return key_.empty() ? "" : quote(key_) + ": "; }
  [[nodiscard]] bool in_list() const { return !open_.empty() && open_.back()->kind == Kind::kList; }

  bool number(double value) {
    JsonNode& holder = in_list() ? *open_.back() : add(Kind::kNumber);
    holder.numbers.push_back(value);
    return check_one_kind(holder, holder.numbers.size());
  }

  bool check_one_kind(const JsonNode& holder, size_t of_this_kind) {
    if (holder.size() != of_this_kind) {
      refuse(where(), "a list must hold only numbers, only names in quotes, or only lists");
    }
    return true;
  }

  JsonNode& add(Kind kind) {
    if (open_.empty()) refuse("a model is a JSON object, which starts with {");
    JsonNode& parent = *open_.back();
    parent.children.push_back({kind, in_list() ? "" : key_, source_.line()});
    check_one_kind(parent, parent.children.size());
    return parent.children.back();
  }

  bool open(JsonNode& node) {
    if (open_.size() == kDeepest) refuse(where(), "the nesting is deeper than any model's");
    open_.push_back(&node);
    return true;
  }

  Source& source_;
  JsonNode root_;
  std::vector<JsonNode*> open_;
  std::string key_;
  size_t lists_ = 0;
};

}  // namespace

const JsonNode* JsonNode::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &JsonNode::key);
  return found == children.end() ? nullptr : &*found;
}

void check_json_encoding(std::string_view text) {
  // The parser would take a NUL for the end of the text.
  const size_t bad = std::min(find_invalid_utf8(text), text.find('\0'));
  if (bad == std::string_view::npos) return;
  Source source(text);
  source.skip(bad + 1);
  fail(HMM_ERROR_FORMAT, "line ", source.line(),
       ": the file is neither a binary model nor UTF-8 text; save a JSON model as UTF-8");
}

JsonNode parse_json(std::string_view text) {
  check_json_encoding(text);
  Source source(text);
  std::istream stream(&source);
  TreeBuilder builder(source);
  Json::sax_parse(stream, &builder, Json::input_format_t::json, /*strict=*/true,
                  /*ignore_comments=*/true);
  return builder.take();
}

std::string json_string(std::string_view text) { return Json(text).dump(); }

}  // namespace hmm
