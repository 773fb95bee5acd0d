// Whole files, by UTF-8 path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace hmm {

std::filesystem::path native_path(const std::string& path);

// Reads pipes too. Files are copied, not mapped: a mapped file that someone overwrites would crash
// the host. `limit_for` sees the start of the file, and either refuses it or gives the most bytes
// that such a file may have, so that a file of the wrong kind is never read to its end.
Bytes read_file(const std::string& path, const std::function<size_t(std::string_view)>& limit_for);

// A file that is to be read by Lines.
Bytes read_utf8_file(const std::string& path, size_t limit);

// Writes a temporary file beside `path`, syncs it and renames it, so the old file stays whole
// unless the new one is.
void replace_file(const std::string& path, std::string_view bytes);

}  // namespace hmm
