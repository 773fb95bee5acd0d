// Jobs that between them go through each part of the C API, for the tests that put it under strain.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/library.h"

namespace hmm::test {

// The handles that jobs share.
struct Shared {
  Shared();

  cli::Owned<hmm_model> discrete;
  cli::Owned<hmm_model> mixture;
  cli::Owned<hmm_segmenter> segmenter;
  cli::Owned<hmm_tagger> tagger;
  cli::Owned<hmm_corpus> corpus;
};

// A job writes its results as bytes into `out`, which has room, so that only the library allocates.
// It throws if a call fails.
struct Job {
  std::string name;
  std::function<void(const Shared&, hmm_workspace*, std::string& out)> run;
};

const std::vector<Job>& jobs();

std::string result_of(const Job& job, const Shared& shared, hmm_workspace* workspace);

}  // namespace hmm::test
