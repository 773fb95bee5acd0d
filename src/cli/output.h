// Standard output, and the escapes that keep users' text text in it.
#pragma once

#include <charconv>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace hmm::cli {

enum class Format { kText, kJson, kCsv, kConllu };

class Output {
 public:
  Output& operator<<(std::string_view text) {
    if (text.size() > buffer_.size() - used_) make_room(text.size());
    if (!text.empty()) std::memcpy(buffer_.data() + used_, text.data(), text.size());
    used_ += text.size();
    return *this;
  }
  Output& operator<<(char character) {
    if (used_ == buffer_.size()) make_room(1);
    buffer_[used_++] = character;
    return *this;
  }
  Output& operator<<(size_t number) { return put_number(number); }
  Output& fixed(double value, int decimals) {
    return put_number(value, std::chars_format::fixed, decimals);
  }
  // The shortest text that reads back as the same value.
  Output& exact(double value) { return put_number(value); }

  // Calls fill(char* room), which writes up to `most` bytes and returns how many of them count.
  template <class Fill>
  void append(size_t most, const Fill& fill) {
    if (most > buffer_.size() - used_) make_room(most);
    used_ += fill(buffer_.data() + used_);
  }

  // Malformed bytes become U+FFFD.
  Output& json_string(std::string_view text);
  // Null where JSON has no such number.
  Output& json_number(double value);

  // Calls write(item) for each item of a JSON array.
  template <class Items, class Write>
  Output& json_array(const Items& items, const Write& write) {
    std::string_view gap;
    *this << '[';
    for (const auto& item : items) {
      *this << gap;
      write(item);
      gap = ",";
    }
    return *this << ']';
  }
  Output& json_numbers(std::span<const double> values);
  Output& json_strings(std::span<const std::string> texts);

  // Throws if the output is full or closed.
  void flush();

 private:
  void make_room(size_t length);

  template <class... Number>
  Output& put_number(Number... number) {
    constexpr size_t kLongest = 400;  // The largest double has 309 digits.
    append(kLongest, [&](char* room) {
      return static_cast<size_t>(std::to_chars(room, room + kLongest, number...).ptr - room);
    });
    return *this;
  }

  std::vector<char> buffer_ = std::vector<char>(size_t{1} << 16);
  size_t used_ = 0;
};

// A cell of a CSV or TSV table: quoted where needed, and with ' ahead of what a spreadsheet would
// run as a formula.
std::string table_cell(std::string_view text, char delimiter);
std::vector<std::string> table_cells(std::span<const std::string> texts, char delimiter);

// Rows of cells for people to read: the first column to the left, the others to the right.
void print_aligned(Output& out, const std::vector<std::vector<std::string>>& rows);

// Without the control characters that a terminal would obey; line ends stay.
std::string printable(std::string_view text);

// One line on standard error.
void tell(std::string_view message);

}  // namespace hmm::cli
