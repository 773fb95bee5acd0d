// Whole files, by UTF-8 path.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace hmm {

std::filesystem::path native_path(const std::string& path);

// Reads pipes too. A file of more than `limit` bytes is refused. Files are copied, not mapped:
// a mapped file that someone overwrites would crash the host.
Bytes read_file(const std::string& path, size_t limit);

// Writes a temporary file beside `path`, syncs it and renames it, so the old file stays whole
// unless the new one is.
void replace_file(const std::string& path, std::string_view bytes);

}  // namespace hmm
