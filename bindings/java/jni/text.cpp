// Dictionaries, segmenting and tagging.
#include <bit>

#include "scratch.h"

namespace hmm::jni {
namespace {

// org.libhmm.Tokens reads hmm_token's fields from an int[].
constexpr size_t kIntsPerToken = 6;
static_assert(sizeof(hmm_token) == kIntsPerToken * sizeof(int32_t));
static_assert(std::endian::native == std::endian::little);

// TextOptions' own flags, beside those of hmm.h.
constexpr uint32_t kNoTerms = 1U << 30;
constexpr uint32_t kConfidences = 1U << 29;

// The fields of org.libhmm.Tokens, found when the library is loaded.
struct {
  jfieldID records, terms, confidences;
} tokens_field;

hmm_text_options text_options(jint mode, jint flags) {
  return {.size = sizeof(hmm_text_options),
          .encoding = HMM_UTF16,
          .mode = mode,
          .flags = flags & ~(kNoTerms | kConfidences)};
}

// An array of a Tokens object. Java passes it with its length, as each question costs a crossing.
struct Room {
  jarray array = nullptr;
  jint length = 0;
};

// Copies into the room, or if that is too short, into a new array that takes its field.
template <class T>
void store(JNIEnv* env, jobject tokens, jfieldID field, Room room, const void* values,
           size_t count) {
  if (count == 0) return;
  const jsize length = java_length(count);
  auto array = static_cast<typename JavaArray<T>::Type>(room.array);
  if (room.length < length) {
    array = JavaArray<T>::make(env, length);
    env->SetObjectField(tokens, field, array);
  }
  JavaArray<T>::write(env, array, length, values);
}

// One call that turns text into tokens.
class Tokenizing {
 public:
  Tokenizing(JNIEnv* env, jcharArray text, jint start, jint length, jint mode, jint flags)
      : env_(env), scratch_(env, length), options_(text_options(mode, flags)), flags_(flags) {
    scratch_->text.reserve(length);
    JavaArray<uint16_t>::read(env, text, start, length, scratch_->text.data());
    // Generous first guesses: pages that stay untouched cost nothing, and a second try costs much.
    result_.tokens = static_cast<size_t>(length) * (mode == HMM_MODE_INDEX ? 2 : 1);
    result_.term_units = length;
  }

  void segment(const hmm_segmenter* segmenter, size_t length) {
    do {
      reserve();
    } while (attempt(hmm_segment, segmenter, text(), length, &options_, tokens(), capacity()));
  }

  void segment(const hmm_segmenter* segmenter, Offsets& offsets, uint64_t* token_offsets) {
    do {
      reserve();
    } while (attempt(hmm_segment_batch, segmenter, text(), offsets, offsets.count(), &options_,
                     tokens(), capacity(), token_offsets));
  }

  void tag(const hmm_tagger* tagger, size_t length) {
    do {
      reserve();
    } while (
        attempt(hmm_tag, tagger, text(), length, &options_, tokens(), confidences(), capacity()));
  }

  // Returns the number of tokens. One more record follows them, which marks the end.
  jint store_in(jobject result, Room records, Room terms) {
    tokens()[result_.tokens] = {.start = static_cast<uint32_t>(result_.consumed),
                                .position = static_cast<uint32_t>(result_.positions)};
    store<int32_t>(env_, result, tokens_field.records, records, tokens(),
                   (result_.tokens + 1) * kIntsPerToken);
    store<uint16_t>(env_, result, tokens_field.terms, terms, scratch_->terms.data(),
                    result_.term_units);
    if (confidences()) {
      auto* old = static_cast<jarray>(env_->GetObjectField(result, tokens_field.confidences));
      store<float>(env_, result, tokens_field.confidences, {old, env_->GetArrayLength(old)},
                   confidences(), result_.tokens);
    }
    return java_length(result_.tokens);
  }

 private:
  const uint16_t* text() { return scratch_->text.data(); }
  hmm_token* tokens() { return scratch_->tokens.data(); }
  size_t capacity() { return scratch_->tokens.capacity() - 1; }
  float* confidences() { return flags_ & kConfidences ? scratch_->confidences.data() : nullptr; }

  void reserve() {
    scratch_->tokens.reserve(result_.tokens + 1);
    scratch_->terms.reserve(result_.term_units);
    if (flags_ & kConfidences) scratch_->confidences.reserve(capacity());
  }

  // True if the buffers were too small.
  template <class Function, class... Arguments>
  bool attempt(Function function, Arguments&&... arguments) {
    const bool no_terms = flags_ & kNoTerms;
    return call<HMM_ERROR_BUFFER_TOO_SMALL>(
               function, arguments..., no_terms ? nullptr : scratch_->terms.data(),
               no_terms ? HMM_NO_TERMS : scratch_->terms.capacity(), &result_, scratch_) != HMM_OK;
  }

  JNIEnv* env_;
  Lease scratch_;
  hmm_text_options options_;
  uint32_t flags_;
  hmm_text_result result_{.size = sizeof result_};
};

}  // namespace

HMM_JNI_EXPORT jint JNICALL JNI_OnLoad(JavaVM* machine, void*) {
  JNIEnv* env = nullptr;
  if (machine->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_6) != JNI_OK) return JNI_ERR;
  guard(env, [&] {
    jclass tokens = not_null(env->FindClass("org/libhmm/Tokens"));
    const auto field = [&](const char* name, const char* type) {
      return not_null(env->GetFieldID(tokens, name, type));
    };
    tokens_field = {field("records", "[I"), field("terms", "[C"), field("confidences", "[F")};
  });
  return env->ExceptionCheck() ? JNI_ERR : JNI_VERSION_1_6;
}

HMM_NATIVE(jlong, dictionaryLoad, jbyteArray path) {
  return guard(env,
               [&] { return create<hmm_dictionary>(hmm_dictionary_load, Input<char>(env, path)); });
}

HMM_NATIVE(jlong, dictionaryLoadMemory, jbyteArray array) {
  return guard(env, [&] {
    Input<char> text(env, array);
    return create<hmm_dictionary>(hmm_dictionary_load_memory, text, text.size());
  });
}

HMM_NATIVE(void, dictionaryFree, jlong dictionary) {
  hmm_dictionary_free(as<hmm_dictionary>(dictionary));
}

HMM_NATIVE(jlong, segmenterCreate, jlong model, jlong dictionary) {
  return guard(env, [&] {
    return create<hmm_segmenter>(hmm_segmenter_create, as<hmm_model>(model),
                                 as<hmm_dictionary>(dictionary));
  });
}

HMM_NATIVE(void, segmenterFree, jlong segmenter) {
  hmm_segmenter_free(as<hmm_segmenter>(segmenter));
}

HMM_NATIVE(jint, tokenize, jboolean tags, jlong source, jcharArray text, jint start, jint length,
           jint mode, jint flags, jobject result, jarray records, jint record_room, jarray terms,
           jint term_room) {
  return guard(env, [&] {
    Tokenizing job(env, text, start, length, mode, flags);
    if (tags) {
      job.tag(as<hmm_tagger>(source), length);
    } else {
      job.segment(as<hmm_segmenter>(source), length);
    }
    return job.store_in(result, {records, record_room}, {terms, term_room});
  });
}

HMM_NATIVE(jlongArray, segmentBatch, jlong segmenter, jcharArray text, jlongArray text_offsets,
           jint mode, jint flags, jobject result) {
  return guard(env, [&] {
    Offsets offsets(env, text_offsets);
    Buffer<uint64_t> token_offsets(offsets.size());
    Tokenizing job(env, text, 0, env->GetArrayLength(text), mode, flags);
    job.segment(as<hmm_segmenter>(segmenter), offsets, token_offsets.data());
    job.store_in(result, {}, {});
    return new_array(env, token_offsets.data(), offsets.size());
  });
}

HMM_NATIVE(jlong, segmenterFingerprint, jlong segmenter, jint mode, jint flags) {
  return guard(env, [&] {
    const hmm_text_options options = text_options(mode, flags);
    uint64_t fingerprint = 0;
    call(hmm_segmenter_fingerprint, as<hmm_segmenter>(segmenter), &options, &fingerprint);
    return static_cast<jlong>(fingerprint);
  });
}

HMM_NATIVE(jlong, taggerCreate, jlong model, jlong segmenter) {
  return guard(env, [&] {
    return create<hmm_tagger>(hmm_tagger_create, as<hmm_model>(model),
                              as<hmm_segmenter>(segmenter));
  });
}

HMM_NATIVE(void, taggerFree, jlong tagger) { hmm_tagger_free(as<hmm_tagger>(tagger)); }

HMM_NATIVE(jbyteArray, tagName, jlong tagger, jint tag) {
  return guard(env,
               [&] { return new_text(env, hmm_tagger_tag_name(as<hmm_tagger>(tagger), tag)); });
}

HMM_NATIVE(void, tagWords, jlong tagger, jcharArray java_text, jlongArray word_offsets,
           jlongArray sentence_offsets, jintArray tag_result, jfloatArray confidence_result) {
  guard(env, [&] {
    Input<uint16_t> text(env, java_text);
    Offsets sentences(env, sentence_offsets);
    Output<int32_t> tags(env, tag_result);
    Output<float> confidences(env, confidence_result);
    call(hmm_tag_words, as<hmm_tagger>(tagger), HMM_UTF16, text, Offsets(env, word_offsets),
         tags.size(), sentences, sentences.count(), tags, confidences, Lease(env, text.size()));
    tags.store();
    confidences.store();
  });
}

}  // namespace hmm::jni
