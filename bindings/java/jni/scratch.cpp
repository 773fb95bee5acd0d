#include "scratch.h"

#include <atomic>

namespace hmm::jni {
namespace {

constexpr int kSlotBits = 6;
constexpr uint64_t kMostCellsKept = uint64_t{1} << 17;

struct alignas(64) Slot {
  std::atomic<Scratch*> idle{nullptr};
};
Slot pool[1 << kSlotBits];

// Each thread has its own JNIEnv, which Fibonacci hashing spreads over the slots.
size_t slot_of(JNIEnv* env) {
  return static_cast<uint64_t>(handle_of(env)) * 0x9E3779B97F4A7C15U >> (64 - kSlotBits);
}

}  // namespace

Lease::Lease(JNIEnv* env, uint64_t cells) : slot_(slot_of(env)), keep_(cells <= kMostCellsKept) {
  if (keep_) scratch_.reset(pool[slot_].idle.exchange(nullptr));
  if (scratch_) return;
  scratch_.reset(new Scratch);
  scratch_->workspace.reset(as<hmm_workspace>(create<hmm_workspace>(hmm_workspace_create)));
}

Lease::~Lease() {
  if (keep_) scratch_.reset(pool[slot_].idle.exchange(scratch_.release()));
}

HMM_JNI_EXPORT void JNICALL JNI_OnUnload(JavaVM*, void*) {
  for (Slot& slot : pool) delete slot.idle.exchange(nullptr);
}

}  // namespace hmm::jni
