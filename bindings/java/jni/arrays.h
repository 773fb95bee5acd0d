// Java arrays as C arrays. They are copied, as pinning one would stall the garbage collector for
// the whole of a long call. A null array is a NULL pointer.
#pragma once

#include <cstring>
#include <limits>
#include <memory>
#include <variant>

#include "base/aligned.h"
#include "call.h"

namespace hmm::jni {

template <class T>
struct JavaArray;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define HMM_JAVA_ARRAY(c_type, java_type, Name)                                           \
  template <>                                                                             \
  struct JavaArray<c_type> {                                                              \
    using Type = java_type##Array;                                                        \
    static Type make(JNIEnv* env, jsize length) {                                         \
      return not_null(env->New##Name##Array(length));                                     \
    }                                                                                     \
    static void read(JNIEnv* env, Type array, jsize start, jsize length, void* to) {      \
      env->Get##Name##ArrayRegion(array, start, length, static_cast<java_type*>(to));     \
    }                                                                                     \
    static void write(JNIEnv* env, Type array, jsize length, const void* from) {          \
      env->Set##Name##ArrayRegion(array, 0, length, static_cast<const java_type*>(from)); \
    }                                                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)
HMM_JAVA_ARRAY(char, jbyte, Byte);
HMM_JAVA_ARRAY(uint16_t, jchar, Char);
HMM_JAVA_ARRAY(int32_t, jint, Int);
HMM_JAVA_ARRAY(uint64_t, jlong, Long);
HMM_JAVA_ARRAY(float, jfloat, Float);
HMM_JAVA_ARRAY(double, jdouble, Double);
#undef HMM_JAVA_ARRAY

inline jsize java_length(size_t length) {
  if (length > static_cast<size_t>(std::numeric_limits<jsize>::max())) {
    throw hmm_error{HMM_ERROR_LIMIT, "the result is too large for a Java array"};
  }
  return static_cast<jsize>(length);
}

template <class T>
auto new_array(JNIEnv* env, const T* values, size_t length) {
  const auto array = JavaArray<T>::make(env, java_length(length));
  if (length > 0) JavaArray<T>::write(env, array, java_length(length), values);
  return array;
}

// JNI's own strings are in modified UTF-8, so text crosses as bytes.
inline jbyteArray new_text(JNIEnv* env, const char* text) {
  return text == nullptr ? nullptr : new_array(env, text, std::strlen(text));
}

// Uninitialised memory, which is on the stack while it is small.
template <class T>
class Buffer {
 public:
  explicit Buffer(size_t size = 0) { reserve(size); }
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;

  // Loses the content.
  void reserve(size_t size) {
    if (size <= capacity_) return;
    capacity_ = kSmall;
    large_.reserve(size);
    capacity_ = size;
  }
  T* data() { return capacity_ > kSmall ? large_.data() : small_; }
  size_t capacity() const { return capacity_; }

 private:
  static constexpr size_t kSmall = 2048 / sizeof(T);
  T small_[kSmall];
  hmm::Scratch<T> large_;
  size_t capacity_ = kSmall;
};

// Room for a result that fills the Java array once `store` is called.
template <class T>
class Output {
 public:
  using Array = typename JavaArray<T>::Type;

  Output(JNIEnv* env, Array array)
      : env_(env), array_(array), size_(array ? env->GetArrayLength(array) : 0), buffer_(size_) {}

  operator T*() { return array_ ? buffer_.data() : nullptr; }
  size_t size() const { return size_; }
  void store() { store(size_); }
  void store(size_t count) {
    if (count > 0 && array_) JavaArray<T>::write(env_, array_, count, buffer_.data());
  }

 private:
  JNIEnv* env_;
  Array array_;
  jsize size_;
  Buffer<T> buffer_;
};

template <class T>
class Input {
 public:
  Input(JNIEnv* env, jarray array) : copy_(env, static_cast<Array>(array)) {
    if (size() > 0) JavaArray<T>::read(env, static_cast<Array>(array), 0, size(), copy_);
  }

  operator const T*() { return copy_; }
  size_t size() const { return copy_.size(); }

 private:
  using Array = typename Output<T>::Array;
  Output<T> copy_;
};

// A batch's offsets.
struct Offsets : Input<uint64_t> {
  using Input::Input;
  size_t count() const { return size() == 0 ? 0 : size() - 1; }
};

// Observations, in the int[], float[] or double[] that their type calls for.
class Data {
 public:
  Data(JNIEnv* env, hmm_data_type type, jarray array) {
    if (type == HMM_INT32) {
      values_ = copy_.emplace<Input<int32_t>>(env, array);
    } else if (type == HMM_FLOAT32 || type == HMM_SCORES_FLOAT32) {
      values_ = copy_.emplace<Input<float>>(env, array);
    } else {
      values_ = copy_.emplace<Input<double>>(env, array);
    }
  }
  operator const void*() const { return values_; }

 private:
  std::variant<std::monostate, Input<int32_t>, Input<float>, Input<double>> copy_;
  const void* values_;
};

// The result of a function that ends in (values, capacity, size needed), as a new array.
template <class T, class Function, class... Arguments>
auto fetch(JNIEnv* env, Function function, Arguments... arguments) {
  Buffer<T> values;
  size_t size = 0;
  while (call<HMM_ERROR_BUFFER_TOO_SMALL>(function, arguments..., values.data(), values.capacity(),
                                          &size) != HMM_OK) {
    values.reserve(java_length(size));
  }
  return new_array(env, values.data(), size);
}

}  // namespace hmm::jni
