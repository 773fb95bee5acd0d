// The lines of a UTF-8 file as people save it: any line end, with or without a BOM.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.h"

namespace hmm {

class Lines {
 public:
  // `name` stands for the file in messages, and may be empty. Refuses text that is not UTF-8.
  Lines(std::string_view text, std::string_view name);

  // Gives the next line without its end, or returns false. A line loses a leading BOM, as files
  // that were joined have one in the middle.
  bool next(std::string_view& line);

  // Of the latest line, from 1.
  [[nodiscard]] size_t number() const { return number_; }

  // Reports the latest line as bad.
  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(HMM_ERROR_DATA, name_, name_.empty() ? "line " : ", line ", number_, ": ", parts...);
  }

 private:
  std::string_view rest_;
  std::string name_;
  size_t number_ = 0;
};

// Refuses what Lines would, from the start of a file alone.
void check_start_of_lines(std::string_view start, std::string_view name);

inline std::string_view without_bom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.starts_with(kBom) ? text.substr(kBom.size()) : text;
}

}  // namespace hmm
