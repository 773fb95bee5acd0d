#include "base/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "base/error.h"
#include "base/lines.h"

namespace hmm {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const noexcept { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Close>;

#ifdef _WIN32
File open_to_read(const fs::path& path) { return File(_wfopen(path.c_str(), L"rbN")); }
File open_to_write(const fs::path& path) { return File(_wfopen(path.c_str(), L"wbN")); }
File open_to_change(const fs::path& path) { return File(_wfopen(path.c_str(), L"abN")); }
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void copy_owner(std::FILE* /*from*/, std::FILE* /*to*/) {}
#else
File open_to_read(const fs::path& path) { return File(std::fopen(path.c_str(), "rbe")); }
File open_to_write(const fs::path& path) { return File(std::fopen(path.c_str(), "wbe")); }
File open_to_change(const fs::path& path) { return File(std::fopen(path.c_str(), "abe")); }
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

// As far as the system lets us: only root may give a file away, but others may keep its group.
void copy_owner(std::FILE* from, std::FILE* to) {
  struct stat old{};
  if (fstat(fileno(from), &old) != 0 || fchown(fileno(to), old.st_uid, old.st_gid) == 0) return;
  [[maybe_unused]] const int refused = fchown(fileno(to), static_cast<uid_t>(-1), old.st_gid);
}
#endif

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_read(const std::string& path) {
  fail(HMM_ERROR_IO, "cannot read ", path, ": ", last_error().message());
}

std::error_code write_all(std::FILE* file, std::string_view bytes) {
  const bool written = file != nullptr &&
                       std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                       std::fflush(file) == 0;
  return written ? std::error_code() : last_error();
}

std::error_code write_replacement(const fs::path& path, std::string_view bytes,
                                  const fs::path& target, const fs::file_status& old) {
  // A rename would replace a file that is protected from writing.
  const File replaced = fs::exists(old) ? open_to_change(target) : nullptr;
  if (fs::exists(old) && !replaced) return last_error();
  const File file = open_to_write(path);
  if (!file) return last_error();
  // Before the bytes, so that a private file is never open to others. Some file systems refuse.
  if (replaced) {
    std::error_code ignored;
    copy_owner(replaced.get(), file.get());
    fs::permissions(path, old.permissions(), ignored);
  }
  if (const std::error_code error = write_all(file.get(), bytes)) return error;
  return sync_to_disk(file.get()) ? std::error_code() : last_error();
}

std::error_code try_replace(fs::path target, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  // A rename would put a file in the place of a device or a pipe.
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    return write_all(open_to_write(target).get(), bytes);
  }
  std::error_code error;
  if (fs::exists(old) && fs::is_symlink(target, ignored)) target = fs::canonical(target, error);
  if (error) return error;

  std::random_device entropy;
  const fs::path temporary = target.parent_path() / concat(".hmm-", entropy(), entropy(), ".tmp");
  error = write_replacement(temporary, bytes, target, old);
  if (!error) fs::rename(temporary, target, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

fs::path native_path(const std::string& path) { return std::u8string(path.begin(), path.end()); }

Bytes read_file(const std::string& path, const std::function<size_t(std::string_view)>& limit_for) {
  const File file = open_to_read(native_path(path));
  if (!file) fail_to_read(path);
  Bytes bytes;
  // Returns whether there may be more.
  const auto read_more = [&](size_t wanted) {
    const size_t used = bytes.size();
    bytes.resize(used + wanted);
    const size_t count = std::fread(bytes.data() + used, 1, wanted, file.get());
    if (std::ferror(file.get()) != 0) fail_to_read(path);
    bytes.resize(used + count);
    return count == wanted;
  };

  constexpr size_t kChunk = size_t{1} << 16;
  bool more = read_more(kChunk);
  const size_t limit = limit_for(view(bytes));
  std::error_code size_unknown;
  uintmax_t size = fs::file_size(native_path(path), size_unknown);
  if (size_unknown) size = 0;
  while (std::max<uintmax_t>(size, bytes.size()) <= limit) {
    if (!more) return bytes;
    more = read_more(size >= bytes.size() ? static_cast<size_t>(size) - bytes.size() + 1 : kChunk);
  }
  fail(HMM_ERROR_LIMIT, path, " is larger than the limit of ", limit, " bytes");
}

Bytes read_utf8_file(const std::string& path, size_t limit) {
  return read_file(path, [&](std::string_view start) {
    check_start_of_lines(start, path);
    return limit;
  });
}

void replace_file(const std::string& path, std::string_view bytes) {
  if (const std::error_code error = try_replace(native_path(path), bytes)) {
    fail(HMM_ERROR_IO, "cannot write ", path, ": ", error.message());
  }
}

}  // namespace hmm
