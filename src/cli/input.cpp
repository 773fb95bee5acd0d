#include "cli/input.h"

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <optional>
#include <system_error>

#include "base/checked.h"
#include "base/files.h"
#include "base/lines.h"

namespace hmm::cli {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 16;

class Converter {
 public:
  explicit Converter(const std::string& encoding) : encoding_(encoding) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding.c_str(), &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    if (U_FAILURE(status) != 0) fail(HMM_ERROR_ARGUMENT, "unknown encoding ", quote(encoding));
  }

  // An empty chunk ends the text.
  void convert(std::string_view chunk, std::string& text, const std::string& name) {
    const size_t used = text.size();
    text.resize(used + 4 * (chunk.size() + pivot_.size()));
    char* target = text.data() + used;
    const char* source = chunk.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, text.data() + text.size(), &source,
                   source + chunk.size(), pivot_.data(), &pivot_source_, &pivot_target_,
                   pivot_.data() + pivot_.size(), 0, static_cast<UBool>(chunk.empty()), &status);
    line_ += static_cast<size_t>(std::count(text.data() + used, target, '\n'));
    if (U_FAILURE(status) != 0) {
      line_ += static_cast<size_t>(std::count(pivot_source_, pivot_target_, u'\n'));
      fail(HMM_ERROR_DATA, name, ", line ", line_, ": not ", encoding_, " text");
    }
    text.resize(static_cast<size_t>(target - text.data()));
  }

 private:
  std::string encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  size_t line_ = 1;
};

class Input {
 public:
  Input(const std::string& path, const std::string& encoding) : name_(input_name(path)) {
    if (!encoding.empty()) converter_.emplace(encoding);
    if (path == "-") return;
    file_.open(native_path(path), std::ios::binary);
    stream_ = &file_;
    if (!file_) refuse();
  }

  // Appends what has arrived, waiting for some. Returns false at the end.
  bool read_more(std::string& text) {
    const int first = stream_->get();
    if (stream_->bad()) refuse();
    size_t length = 0;
    if (first != std::istream::traits_type::eof()) {
      chunk_[0] = static_cast<char>(first);
      length = 1 + static_cast<size_t>(stream_->readsome(chunk_.data() + 1, kChunkBytes - 1));
    }
    if (converter_) {
      converter_->convert({chunk_.data(), length}, text, name_);
    } else {
      text.append(chunk_.data(), length);
    }
    check_limit(text.size(), size_t{HMM_MAX_TEXT_LENGTH}, "bytes of text");
    return length > 0;
  }

 private:
  [[noreturn]] void refuse() const {
    fail(HMM_ERROR_IO, "cannot read ", name_, ": ", std::generic_category().message(errno));
  }

  std::string name_;
  std::ifstream file_;
  std::istream* stream_ = &std::cin;
  std::optional<Converter> converter_;
  std::string chunk_ = std::string(kChunkBytes, '\0');
};

}  // namespace

std::string read_text(const std::string& path, const std::string& encoding) {
  Input input(path, encoding);
  std::string text;
  while (text.size() < kChunkBytes) {
    if (!input.read_more(text)) return text;
  }
  check_start_of_lines(text, input_name(path));
  std::error_code size_unknown;
  const uintmax_t size = std::filesystem::file_size(native_path(path), size_unknown);
  if (!size_unknown) {
    check_limit(size, size_t{HMM_MAX_TEXT_LENGTH}, concat("bytes in ", path));
    text.reserve(static_cast<size_t>(size));
  }
  while (input.read_more(text)) {
  }
  return text;
}

void for_each_run_of_lines(const std::string& path, const std::string& encoding,
                           const std::function<void(std::string_view)>& visit,
                           const std::function<void()>& idle) {
  Input input(path, encoding);
  std::string text;
  for (bool more = true; more;) {
    idle();
    const size_t searched = text.size();
    more = input.read_more(text);
    const size_t last = std::string_view(text).substr(searched).rfind('\n');
    if (last == std::string_view::npos) continue;
    visit(std::string_view(text).substr(0, searched + last + 1));
    text.erase(0, searched + last + 1);
  }
  if (!text.empty()) visit(text += '\n');
}

void for_each_line(const std::string& path, const std::string& encoding,
                   const std::function<void(std::string_view)>& visit,
                   const std::function<void()>& idle) {
  const auto give = [&](std::string_view lines) {
    while (!lines.empty()) {
      std::string_view line = lines.substr(0, lines.find('\n'));
      lines.remove_prefix(line.size() + 1);
      if (line.ends_with('\r')) line.remove_suffix(1);
      visit(without_bom(line));
    }
  };
  for_each_run_of_lines(path, encoding, give, idle);
}

}  // namespace hmm::cli
