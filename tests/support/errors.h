// Assertions on failures.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "base/error.h"

namespace hmm::test {

inline void check_failure(hmm_status status, const std::string& message, hmm_status wanted,
                          const std::string& part) {
  INFO("message: ", message, "; wanted: ", part);
  CHECK(status == wanted);
  CHECK(message.find(part) != std::string::npos);
}

// `body` must throw an Error with this status, whose message holds `part`.
template <class Body>
void check_fails(hmm_status wanted, const std::string& part, const Body& body) {
  try {
    body();
    FAIL_CHECK("no error; wanted: ", part);
  } catch (const Error& error) {
    check_failure(error.status(), error.what(), wanted, part);
  }
}

// The same for call(hmm_error*), which returns a status of the C API.
template <class Call>
void check_refused(hmm_status wanted, const std::string& part, const Call& call) {
  hmm_error error{};
  const hmm_status status = call(&error);
  CHECK(error.status == status);
  check_failure(status, error.message, wanted, part);
}

}  // namespace hmm::test
