#include <doctest/doctest.h>

#include <future>

#include "stress/workload.h"

using namespace hmm;
using namespace hmm::test;

TEST_CASE("threads that share fresh handles each get what one thread gets") {
  const Shared alone;
  const Shared shared;
  for (const Job& job : jobs()) {
    INFO(job.name);
    std::vector<std::future<std::string>> results;
    results.reserve(3);
    for (int thread = 0; thread < 3; ++thread) {
      results.push_back(std::async(std::launch::async, [&] {
        return result_of(job, shared, cli::make<hmm_workspace>(hmm_workspace_create).get());
      }));
    }
    const std::string wanted = result_of(job, alone, nullptr);
    for (auto& result : results) CHECK((result.get() == wanted));
  }
}
