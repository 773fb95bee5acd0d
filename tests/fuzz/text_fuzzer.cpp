// Any bytes as text, in every mode; the first byte chooses the flags and where a stream is cut.
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

namespace {

// Appends the ends of the words of text[from, to), and returns how far the call came.
size_t add_ends(const hmm_segmenter* segmenter, std::string_view text, size_t from, size_t to,
                uint32_t flags, std::vector<size_t>& ends) {
  const std::vector<char> piece(text.begin() + from, text.begin() + to);
  const hmm_text_options options{.size = sizeof options, .flags = flags};
  std::vector<hmm_token> tokens(piece.size());
  hmm_text_result result{.size = sizeof result};
  cli::call(hmm_segment, segmenter, piece.data(), piece.size(), &options, tokens.data(),
            tokens.size(), nullptr, HMM_NO_TERMS, &result, nullptr);
  for (size_t index = 0; index < result.tokens; ++index) ends.push_back(from + tokens[index].end);
  return from + result.consumed;
}

void exercise_stream(const hmm_segmenter* segmenter, std::string_view text, size_t cut) {
  std::vector<size_t> whole;
  add_ends(segmenter, text, 0, text.size(), 0, whole);
  std::vector<size_t> streamed;
  const size_t consumed = add_ends(segmenter, text, 0, cut, HMM_TEXT_CONTINUES, streamed);
  add_ends(segmenter, text, consumed, text.size(), 0, streamed);
  require(streamed == whole);
}

}  // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto segmenter = make<hmm_segmenter>(hmm_segmenter_create, nullptr, nullptr);
  static const auto tagger = make<hmm_tagger>(hmm_tagger_create, nullptr, nullptr);
  if (size == 0) return -1;
  const unsigned choice = data[0];
  const std::string_view text = as_text(data + 1, size - 1);
  exercise_segmenter(segmenter.get(), text,
                     choice & (HMM_TEXT_SIMPLIFY | HMM_TEXT_OMIT_CHARACTERS | HMM_TEXT_PAIRS));
  exercise_stream(segmenter.get(), text, text.size() * (choice / 16) / 15);
  exercise_tagger(tagger.get(), text);
  return 0;
}
