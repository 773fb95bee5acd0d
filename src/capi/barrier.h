// The one place where exceptions become statuses.
#pragma once

#include <hmm/hmm.h>

#include <memory>

#include "capi/arguments.h"

namespace hmm::capi {

// Only inside a catch block.
hmm_status report_exception(hmm_error* error) noexcept;

template <class Body>
hmm_status guard(hmm_error* error, const Body& body) noexcept {
  try {
    body();
    return HMM_OK;
  } catch (...) {
    return report_exception(error);
  }
}

// For a call that makes a handle: `make` returns it by value.
template <class Handle, class Make>
hmm_status guard_new(Handle** handle, hmm_error* error, const Make& make) noexcept {
  return guard(error, [&] {
    Handle*& result = required(handle, "the pointer for the new handle");
    result = nullptr;
    result = new Handle(make());
  });
}

}  // namespace hmm::capi
