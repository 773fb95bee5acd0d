#include "base/files.h"

#include <filesystem>
#include <iterator>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#endif

#include "support/errors.h"
#include "support/temporary_folder.h"

using namespace hmm;
using namespace hmm::test;
namespace fs = std::filesystem;

TEST_CASE("a file with a Chinese name is replaced and read back") {
  const TemporaryFolder folder;
  const std::string path = folder.file("模型.hmm");
  const auto five = [](std::string_view) { return 5; };
  replace_file(path, "old and longer");
  replace_file(path, std::string_view("n\0w\r\n", 5));
  CHECK(view(read_file(path, five)) == std::string_view("n\0w\r\n", 5));
  check_fails(HMM_ERROR_LIMIT, "limit of 4 bytes",
              [&] { read_file(path, [](auto) { return 4; }); });
}

TEST_CASE("file errors name the path") {
  const TemporaryFolder folder;
  check_fails(HMM_ERROR_IO, "absent", [&] { read_utf8_file(folder.file("absent"), 9); });
  check_fails(HMM_ERROR_IO, "cannot read", [&] { read_utf8_file(folder.file("."), 9); });
  check_fails(HMM_ERROR_IO, "absent/x", [&] { replace_file(folder.file("absent/x"), "x"); });
}

#ifndef _WIN32
TEST_CASE("a write that runs out of room leaves the old file whole, and no other") {
  const TemporaryFolder folder;
  const std::string path = folder.file("model");
  replace_file(path, "old");

  rlimit usual{};
  REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
  const rlimit small{100, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  check_fails(HMM_ERROR_IO, "cannot write", [&] {
    const std::shared_ptr<void> restore(nullptr, [&](void*) { setrlimit(RLIMIT_FSIZE, &usual); });
    setrlimit(RLIMIT_FSIZE, &small);
    replace_file(path, std::string(1000, 'x'));
  });
  static_cast<void>(std::signal(SIGXFSZ, handler));

  CHECK(view(read_utf8_file(path, 9)) == "old");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("replacing keeps a link and the permissions") {
  const TemporaryFolder folder;
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  replace_file(folder.file("real"), "old");
  fs::permissions(folder.file("real"), owner_only);
  fs::create_symlink("real", folder.file("link"));
  replace_file(folder.file("link"), "new");
  CHECK(fs::is_symlink(folder.file("link")));
  CHECK(view(read_utf8_file(folder.file("real"), 9)) == "new");
  CHECK(fs::status(folder.file("real")).permissions() == owner_only);
}

TEST_CASE("root keeps a file's owner, and others cannot replace a protected file") {
  const TemporaryFolder folder;
  const std::string path = folder.file("model");
  replace_file(path, "old");
  fs::permissions(path, fs::perms::owner_read);
  if (geteuid() != 0) {
    CHECK_THROWS_AS(replace_file(path, "new"), Error);
    CHECK(view(read_utf8_file(path, 9)) == "old");
    return;
  }
  REQUIRE(chown(path.c_str(), 1234, 4321) == 0);
  replace_file(path, "new");
  struct stat after{};
  REQUIRE(stat(path.c_str(), &after) == 0);
  CHECK(std::pair(after.st_uid, after.st_gid) == std::pair<uid_t, gid_t>(1234, 4321));
}
#endif
