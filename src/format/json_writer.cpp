// Lays a model out as people would: a row on each line.
#include <array>
#include <charconv>
#include <span>

#include "base/checked.h"
#include "format/json_model.h"
#include "format/json_schema.h"
#include "format/json_text.h"
#include "model/model.h"

namespace hmm {
namespace {

constexpr size_t kIndent = 2;

class Writer {
 public:
  explicit Writer(const StoredModel& model)
      : model_(model), parameters_(model.general->parameters()) {}

  std::string write() && {
    const Shape& shape = parameters_.shape;
    open('{');
    key("version");
    append(text_, kJsonVersion);
    text("name", model_.name);
    text("notice", model_.notice);
    names("states", HMM_STATE_NAMES);
    arrays(json_chain_arrays(shape));
    key("emissions");
    open('{');
    text("type", kJsonFamilies.at(shape.family));
    names("symbols", HMM_SYMBOL_NAMES);
    names("features", HMM_FEATURE_NAMES);
    arrays(json_emission_arrays(shape));
    close('}');
    close('}');
    text_ += '\n';
    check_length();
    return std::move(text_);
  }

 private:
  void check_length() const { check_limit(text_.size(), kLongestJson, "bytes of JSON"); }

  void open(char bracket) {
    text_ += bracket;
    ++depth_;
  }

  void close(char bracket) {
    --depth_;
    new_line();
    text_ += bracket;
  }

  void new_line() {
    check_length();
    text_ += '\n';
    text_.append(depth_ * kIndent, ' ');
  }

  void new_item() {
    if (text_.back() != '{' && text_.back() != '[') text_ += ',';
    new_line();
  }

  void key(std::string_view name) {
    new_item();
    text_ += json_string(name) + ": ";
  }

  void text(std::string_view name, std::string_view value) {
    if (value.empty()) return;
    key(name);
    text_ += json_string(value);
  }

  template <class Items, class Write>
  void row(const Items& items, const Write& write_item) {
    text_ += '[';
    for (size_t i = 0; i < items.size(); ++i) {
      if (i > 0) text_ += ", ";
      write_item(items[i]);
    }
    text_ += ']';
  }

  void names(std::string_view name, hmm_names which) {
    if (parameters_.names(which).empty()) return;
    key(name);
    row(parameters_.names(which), [&](const std::string& item) { text_ += json_string(item); });
  }

  // The shortest digits that read back as the same double; "-0" would be read as the integer 0.
  void number(double value) {
    std::array<char, 32> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    const std::string_view written(digits.data(), static_cast<size_t>(end - digits.data()));
    text_ += written == "-0" ? "-0.0" : written;
  }

  void nested(std::span<const double> values, std::span<const JsonAxis> axes) {
    if (axes.size() == 1) {
      row(values, [&](double value) { number(value); });
      return;
    }
    const size_t each = values.size() / axes[0].length;
    open('[');
    for (size_t i = 0; i < axes[0].length; ++i) {
      new_item();
      nested(values.subspan(i * each, each), axes.subspan(1));
    }
    close(']');
  }

  void arrays(const std::vector<JsonArray>& all) {
    for (const JsonArray& array : all) {
      if (parameters_.array(array.parameter).empty()) continue;
      key(array.key);
      nested(parameters_.array(array.parameter), array.axes);
    }
  }

  const StoredModel& model_;
  const Parameters& parameters_;
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace

std::string write_json_model(const StoredModel& model) { return Writer(model).write(); }

}  // namespace hmm
