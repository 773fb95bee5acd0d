#include <doctest/doctest.h>

#include "stress/workload.h"
#include "support/allocations.h"

using namespace hmm;
using namespace hmm::test;

TEST_CASE("a failed allocation gives a clean error, and harms neither handles nor workspace") {
  const Shared shared;
  for (const Job& job : jobs()) {
    INFO(job.name);
    const std::string wanted = result_of(job, shared, nullptr);
    std::string out;
    out.reserve(wanted.size());
    const auto run_cold = [&](size_t allowed) {
      const auto workspace = cli::make<hmm_workspace>(hmm_workspace_create);
      out.clear();
      try {
        const FailingAllocation failing(allowed);
        job.run(shared, workspace.get(), out);
      } catch (const Error& error) {
        CHECK_MESSAGE(error.status() == HMM_ERROR_MEMORY, error.what());
        out = result_of(job, shared, workspace.get());
      }
      CHECK((out == wanted));
    };
    const size_t count = allocations_in([&] { result_of(job, shared, nullptr); });
    const size_t most_tries =
        job.name.starts_with("train") || job.name.starts_with("count") ? 8 : 200;
    for (size_t allowed = 0; allowed < count; allowed += 1 + count / most_tries) run_cold(allowed);
  }
}
