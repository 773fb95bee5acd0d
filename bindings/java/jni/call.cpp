#include "call.h"

#include "arrays.h"

namespace hmm::jni {

void raise(JNIEnv* env, const hmm_error& error) noexcept {
  if (env->ExceptionCheck()) return;
  try {
    jclass type = not_null(env->FindClass("org/libhmm/HmmException"));
    jmethodID constructor = not_null(env->GetMethodID(type, "<init>", "(I[B)V"));
    jobject exception =
        env->NewObject(type, constructor, error.status, new_text(env, error.message));
    if (!env->ExceptionCheck()) env->Throw(static_cast<jthrowable>(exception));
  } catch (const JavaException&) {  // NOLINT(bugprone-empty-catch): Java throws that one instead.
  }
}

}  // namespace hmm::jni
