#include "capi/barrier.h"

#include <exception>
#include <new>
#include <stdexcept>

#include "base/error.h"
#include "base/utf8.h"

namespace hmm::capi {

hmm_status report_exception(hmm_error* error) noexcept {
  const auto report = [error](hmm_status status, const char* message) {
    if (error != nullptr) {
      error->status = status;
      copy_printable_utf8(message, error->message);
    }
    return status;
  };
  try {
    throw;
  } catch (const Error& failure) {
    return report(failure.status(), failure.what());
  } catch (const std::bad_alloc&) {
    return report(HMM_ERROR_MEMORY, "out of memory");
  } catch (const std::length_error&) {
    return report(HMM_ERROR_MEMORY, "the job needs more memory than this machine can address");
  } catch (const std::exception& failure) {
    return report(HMM_ERROR_INTERNAL, failure.what());
  } catch (...) {
    return report(HMM_ERROR_INTERNAL, "an unknown exception");
  }
}

}  // namespace hmm::capi
