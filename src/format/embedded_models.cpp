#include "format/embedded_models.h"

#include <cstddef>

#ifdef _WIN32
#define HMM_SECTION ".section .rdata,\"dr\"\n"
#define HMM_END_SECTION ".text\n"
#else
#define HMM_SECTION ".pushsection .rodata\n"
#define HMM_END_SECTION ".popsection\n"
#endif

// The assembler copies the file in, so the compiler never sees its megabytes.
#define HMM_EMBED(name, file)                                                  \
  asm(HMM_SECTION ".balign 64\n" #name "_begin:\n.incbin \"" file "\"\n" #name \
                  "_end:\n" HMM_END_SECTION);                                  \
  extern "C" [[gnu::visibility("hidden")]] const char name##_begin[], name##_end[]
#define HMM_BYTES(name) \
  std::string_view(name##_begin, static_cast<size_t>(name##_end - name##_begin))

#ifdef HMM_SEGMENTER_FILE
HMM_EMBED(embedded_segmenter, HMM_SEGMENTER_FILE);
std::string_view hmm::embedded_segmenter_bytes() { return HMM_BYTES(embedded_segmenter); }
#else
std::string_view hmm::embedded_segmenter_bytes() { return {}; }
#endif

#ifdef HMM_TAGGER_FILE
HMM_EMBED(embedded_tagger, HMM_TAGGER_FILE);
std::string_view hmm::embedded_tagger_bytes() { return HMM_BYTES(embedded_tagger); }
#else
std::string_view hmm::embedded_tagger_bytes() { return {}; }
#endif
