// Memory that is kept from call to call, so that a warm call allocates nothing.
#pragma once

#include "arrays.h"

namespace hmm::jni {

struct Scratch {
  std::unique_ptr<hmm_workspace, decltype(&hmm_workspace_free)> workspace{nullptr,
                                                                          hmm_workspace_free};
  Buffer<uint16_t> text;
  Buffer<uint16_t> terms;
  Buffer<hmm_token> tokens;
  Buffer<float> confidences;
};

// Borrows a Scratch from a pool of fixed size. Thread-local storage would grow with the number of
// threads, and keep the library loaded after its class loader has gone.
class Lease {
 public:
  // `cells` measures the call, in trellis cells or code units. A large call's memory is not kept.
  Lease(JNIEnv* env, uint64_t cells);
  ~Lease();
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  Scratch* operator->() const { return scratch_.get(); }
  operator hmm_workspace*() const { return scratch_->workspace.get(); }

 private:
  std::unique_ptr<Scratch> scratch_;
  size_t slot_;
  bool keep_;
};

}  // namespace hmm::jni
