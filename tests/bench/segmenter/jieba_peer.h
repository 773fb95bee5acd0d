// The C interface of jieba_peer/src/lib.rs, loaded at run time.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hmm::bench {

// Texts laid end to end.
struct Batch {
  std::string text;
  std::vector<uint64_t> offsets{0};

  void add(std::string_view item) { offsets.push_back((text += item).size()); }
  [[nodiscard]] size_t size() const { return offsets.size() - 1; }
  std::string_view operator[](size_t i) const {
    return {text.data() + offsets[i], offsets[i + 1] - offsets[i]};
  }
};

class JiebaPeer {
 public:
  enum Mode : int32_t { kCut, kCutForSearch, kTag };  // NOLINT(performance-enum-size): a C argument

  explicit JiebaPeer(const std::string& library) : library_(dlopen(library.c_str(), RTLD_NOW)) {
    if (library_ == nullptr) throw std::runtime_error("cannot load " + library);
    jieba_.reset(find<void*()>("jieba_peer_open")(), find<void(void*)>("jieba_peer_close"));
  }

  void load(std::string_view words) {
    if (!find<bool(void*, const char*, size_t)>("jieba_peer_load")(jieba_.get(), words.data(),
                                                                   words.size())) {
      throw std::runtime_error("jieba-rs refused the dictionary");
    }
  }

  // One call for each text. Returns the number of tokens.
  [[nodiscard]] size_t run(Mode mode, const Batch& texts) const {
    return find<size_t(void*, int32_t, const char*, const uint64_t*, size_t)>("jieba_peer_run")(
        jieba_.get(), mode, texts.text.data(), texts.offsets.data(), texts.size());
  }

 private:
  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }

  void* library_;
  std::shared_ptr<void> jieba_;
};

}  // namespace hmm::bench
