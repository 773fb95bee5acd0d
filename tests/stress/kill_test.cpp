#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/files.h"
#include "cli/library.h"
#include "support/temporary_folder.h"

using namespace hmm;
using namespace hmm::cli;

TEST_CASE("a process killed in the middle of a save leaves the old file whole") {
  const test::TemporaryFolder folder;
  const std::string path = folder.file("model.hmm");
  replace_file(path, "the old file");
  const auto model = make<hmm_model>(hmm_model_load, "models/examples/weather.json");

  const pid_t child = fork();
  if (child == 0) {
    // The signal for the hundredth byte turns into a kill.
    const rlimit hundred_bytes{100, 100};
    setrlimit(RLIMIT_FSIZE, &hundred_bytes);
    static_cast<void>(std::signal(SIGXFSZ, [](int) { static_cast<void>(std::raise(SIGKILL)); }));
    _exit(hmm_model_save(model.get(), path.c_str(), HMM_FORMAT_BINARY, nullptr));
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  CHECK(view(read_utf8_file(path, 100)) == "the old file");
}
