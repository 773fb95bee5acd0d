// What every native method shares: its declaration, handles, and errors as Java exceptions.
// The Java side has checked the arguments that decide the size of a buffer, and holds the handles.
#pragma once

#include <hmm/hmm.h>
#include <jni.h>

#include <cstdint>
#include <new>
#include <utility>

#include "base/error.h"

#ifdef _WIN32
#define HMM_JNI_EXPORT extern "C" __declspec(dllexport)
#else
#define HMM_JNI_EXPORT extern "C" __attribute__((visibility("default")))
#endif

// Declares a static method of org.libhmm.Native.
#define HMM_NATIVE(result, name, ...)                                                       \
  HMM_JNI_EXPORT result JNICALL Java_org_libhmm_Native_##name([[maybe_unused]] JNIEnv* env, \
                                                              jclass __VA_OPT__(, ) __VA_ARGS__)

namespace hmm::jni {

// Unwinds to `guard` once a Java exception is pending.
struct JavaException {};

template <class T>
T not_null(T jni_result) {
  if (jni_result == nullptr) throw JavaException();
  return jni_result;
}

template <class T>
T* as(jlong handle) {
  return reinterpret_cast<T*>(static_cast<intptr_t>(handle));  // NOLINT(performance-no-int-to-ptr)
}

inline jlong handle_of(const void* pointer) { return reinterpret_cast<intptr_t>(pointer); }

// Calls a function of hmm.h, and throws its error unless the status is `accepted`.
template <hmm_status accepted = HMM_OK, class Function, class... Arguments>
hmm_status call(Function function, Arguments&&... arguments) {
  hmm_error error;
  const hmm_status status = function(std::forward<Arguments>(arguments)..., &error);
  if (status == HMM_OK) return status;
  if (status != accepted) throw hmm_error(error);
  return status;
}

// The same for a function whose last result is a new handle.
template <class T, class Function, class... Arguments>
jlong create(Function function, Arguments&&... arguments) {
  T* made = nullptr;
  call(function, std::forward<Arguments>(arguments)..., &made);
  return handle_of(made);
}

// Throws an HmmException in Java, unless an exception is already pending.
void raise(JNIEnv* env, const hmm_error& error) noexcept;

// Lets no C++ exception reach the virtual machine.
template <class Body>
auto guard(JNIEnv* env, Body body) noexcept -> decltype(body()) {
  try {
    return body();
  } catch (const hmm_error& error) {
    raise(env, error);
  } catch (const Error& error) {
    raise(env, {error.status(), "the data is too large for this platform"});
  } catch (const std::bad_alloc&) {
    raise(env, {HMM_ERROR_MEMORY, "out of native memory"});
  } catch (const JavaException&) {  // NOLINT(bugprone-empty-catch): Java throws it on return.
  }
  return decltype(body())();
}

// A Java object's fields by name, for calls where the look-up's time does not matter.
class Fields {
 public:
  Fields(JNIEnv* env, jobject object)
      : env_(env), object_(object), class_(env->GetObjectClass(object)) {}

  jint get_int(const char* name) const { return env_->GetIntField(object_, id(name, "I")); }
  uint32_t get_count(const char* name) const { return get_int(name); }
  uint64_t get_bits(const char* name) const { return env_->GetLongField(object_, id(name, "J")); }
  double get_double(const char* name) const { return env_->GetDoubleField(object_, id(name, "D")); }

  void set_int(const char* name, jint value) { env_->SetIntField(object_, id(name, "I"), value); }
  void set_long(const char* name, jlong value) {
    env_->SetLongField(object_, id(name, "J"), value);
  }
  void set_double(const char* name, double value) {
    env_->SetDoubleField(object_, id(name, "D"), value);
  }
  void set_array(const char* name, const char* type, jarray value) {
    env_->SetObjectField(object_, id(name, type), value);
  }

 private:
  jfieldID id(const char* name, const char* type) const {
    return not_null(env_->GetFieldID(class_, name, type));
  }

  JNIEnv* env_;
  jobject object_;
  jclass class_;
};

}  // namespace hmm::jni
