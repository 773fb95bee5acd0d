// hmm segment and hmm tag.
#include <algorithm>
#include <span>

#include "base/fields.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/models.h"
#include "cli/token_writer.h"

namespace hmm::cli {
namespace {

// Cuts documents, and tags them if it has a tagger, a window at a time: memory stays flat on long
// lines.
class Analyzer {
 public:
  Analyzer(const TextJob& job, const hmm_segmenter* segmenter, const hmm_tagger* tagger)
      : segmenter_(segmenter),
        tagger_(tagger),
        mode_(job.mode),
        flags_((job.simplify ? HMM_TEXT_SIMPLIFY : 0) |
               (job.omit_characters ? HMM_TEXT_OMIT_CHARACTERS : 0) |
               (job.pairs ? HMM_TEXT_PAIRS : 0)),
        wants_terms_(job.format == Format::kJson || job.simplify),
        wants_confidences_(job.confidence) {}

  void analyze(std::string_view document, TokenWriter& writer) {
    constexpr size_t kWindow = 4 * size_t{HMM_TEXT_WINDOW};
    TokenBlock block;
    do {
      block.text = document.substr(block.offset, kWindow);
      const hmm_text_result result =
          analyze_window(block.text, block.offset + kWindow < document.size());
      block.tokens = std::span(tokens_).first(result.tokens);
      block.terms = terms_;
      block.confidences = wants_confidences_ ? confidences_.data() : nullptr;
      writer.write(block);
      block.offset += result.consumed;
      block.position += result.positions;
    } while (block.offset < document.size());
  }

  void tag_words(std::string_view document, TokenWriter& writer) {
    StringBatch words;
    tokens_.clear();
    for (const std::string_view word : split_at_blanks(document)) {
      const auto start = static_cast<uint32_t>(word.data() - document.data());
      tokens_.push_back({.start = start,
                         .end = start + static_cast<uint32_t>(word.size()),
                         .position = static_cast<uint32_t>(words.size())});
      words.add(word);
    }
    std::vector<int32_t> tags(words.size());
    confidences_.resize(words.size());
    float* confidences = wants_confidences_ ? confidences_.data() : nullptr;
    call(hmm_tag_words, tagger_, HMM_UTF8, words.text.data(), words.offsets.data(), words.size(),
         nullptr, size_t{0}, tags.data(), confidences, workspace_.get());
    for (size_t word = 0; word < tags.size(); ++word)
      tokens_[word].tag = static_cast<int16_t>(tags[word]);
    writer.write({.text = document, .tokens = tokens_, .confidences = confidences});
  }

 private:
  hmm_text_result analyze_window(std::string_view text, bool continues) {
    const hmm_text_options options{
        .size = sizeof options,
        .mode = mode_,
        .flags = flags_ | (continues ? uint32_t{HMM_TEXT_CONTINUES} : 0)};
    for (;;) {
      hmm_text_result result{.size = sizeof result};
      hmm_error error;
      char* terms = wants_terms_ ? terms_.data() : nullptr;
      const size_t term_capacity = wants_terms_ ? terms_.size() : HMM_NO_TERMS;
      const hmm_status status =
          tagger_ == nullptr
              ? hmm_segment(segmenter_, text.data(), text.size(), &options, tokens_.data(),
                            tokens_.size(), terms, term_capacity, &result, workspace_.get(), &error)
              : hmm_tag(tagger_, text.data(), text.size(), &options, tokens_.data(),
                        wants_confidences_ ? confidences_.data() : nullptr, tokens_.size(), terms,
                        term_capacity, &result, workspace_.get(), &error);
      if (status == HMM_OK) return result;
      if (status != HMM_ERROR_BUFFER_TOO_SMALL) throw Error(status, error.message);
      tokens_.resize(std::max(tokens_.size(), 2 * result.tokens));
      confidences_.resize(tokens_.size());
      terms_.resize(std::max(terms_.size(), 2 * result.term_units));
    }
  }

  const hmm_segmenter* segmenter_;
  const hmm_tagger* tagger_;
  hmm_mode mode_;
  uint32_t flags_;
  bool wants_terms_;
  bool wants_confidences_;
  Owned<hmm_workspace> workspace_ = make<hmm_workspace>(hmm_workspace_create);
  std::vector<hmm_token> tokens_;
  std::vector<float> confidences_;
  std::string terms_;
};

void run(const TextJob& job, const hmm_segmenter* segmenter, const hmm_tagger* tagger,
         Output& out) {
  Analyzer analyzer(job, segmenter, tagger);
  TokenWriter writer(out, job, tag_names(tagger));
  const auto analyze = [&](std::string_view document) {
    writer.begin(document);
    if (job.presegmented) {
      analyzer.tag_words(document, writer);
    } else {
      analyzer.analyze(document, writer);
    }
    writer.end();
  };
  if (job.text) {
    analyze(*job.text);
  } else if (tagger == nullptr && job.mode == HMM_MODE_WORDS && job.format == Format::kText &&
             !job.simplify) {
    // A line feed is a safe break, so one call on many lines gives the words of a call on each.
    writer.take_whole_lines();
    for_each_run_of_lines(
        job.input, job.encoding, [&](std::string_view lines) { analyzer.analyze(lines, writer); },
        [&] { out.flush(); });
  } else {
    for_each_line(job.input, job.encoding, analyze, [&] { out.flush(); });
  }
}

}  // namespace

void segment(const TextJob& job, Output& out) {
  const auto segmenter =
      make_segmenter(load_model(job.segmenter).get(), job.dictionary, job.encoding);
  run(job, segmenter.get(), nullptr, out);
}

void tag(const TextJob& job, Output& out) {
  Owned<hmm_segmenter> segmenter;
  if (!job.segmenter.empty() || !job.dictionary.empty()) {
    segmenter = make_segmenter(load_model(job.segmenter).get(), job.dictionary, job.encoding);
  }
  const auto tagger =
      make<hmm_tagger>(hmm_tagger_create, load_model(job.tagger).get(), segmenter.get());
  run(job, nullptr, tagger.get(), out);
}

}  // namespace hmm::cli
