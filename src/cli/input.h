// Files and standard input, as UTF-8.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace hmm::cli {

// `path` may be "-". An empty `encoding` passes the bytes through; any other is a name that ICU
// knows. A long file that does not start as text is refused at once.
std::string read_text(const std::string& path, const std::string& encoding);

// Calls `visit` with each line, without its end or a BOM, as soon as the line has arrived, and
// `idle` before each wait for more.
void for_each_line(const std::string& path, const std::string& encoding,
                   const std::function<void(std::string_view)>& visit,
                   const std::function<void()>& idle);

// The same, with all the lines that have arrived at once, as they are. Each ends in a line feed.
void for_each_run_of_lines(const std::string& path, const std::string& encoding,
                           const std::function<void(std::string_view)>& visit,
                           const std::function<void()>& idle);

// For messages.
inline std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

}  // namespace hmm::cli
