// hmm train and hmm eval.
#include <algorithm>
#include <filesystem>
#include <numeric>

#include "base/files.h"
#include "base/lines.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/models.h"
#include "cli/progress_bar.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

namespace fs = std::filesystem;

// A folder's files come in the order of their names, so that the model is the same everywhere.
std::vector<std::string> files_in(const std::string& path) {
  std::error_code ignored;
  if (!fs::is_directory(native_path(path), ignored)) return {path};
  std::vector<std::string> files;
  for (auto entry = fs::recursive_directory_iterator(native_path(path)); entry != end(entry);
       ++entry) {
    const std::u8string name = entry->path().generic_u8string();
    if (entry->path().filename().u8string().starts_with(u8'.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.emplace_back(name.begin(), name.end());
    }
  }
  if (files.empty()) fail(HMM_ERROR_DATA, "the folder ", path, " holds no files");
  std::ranges::sort(files);
  return files;
}

struct Corpus {
  Owned<hmm_corpus> handle = make<hmm_corpus>(hmm_corpus_create);
  std::vector<std::string> paths;
};

Corpus read_corpus(const CorpusFiles& files) {
  Corpus corpus;
  const auto add = [&](const std::vector<std::string>& paths, hmm_source_format format,
                       uint32_t flags) {
    const hmm_source_options options{sizeof options, format, flags};
    for (const std::string& given : paths) {
      for (const std::string& path : files_in(given)) {
        const std::string text = read_text(path, files.encoding);
        call(hmm_corpus_add_memory, corpus.handle.get(), input_name(path).c_str(), text.data(),
             text.size(), &options);
        corpus.paths.push_back(path);
      }
    }
  };
  const uint32_t column = files.xpos ? HMM_SOURCE_XPOS : 0;
  add(files.sentences, files.format, column);
  add(files.auxiliary, files.format, column | HMM_SOURCE_AUXILIARY);
  add(files.unlabelled, HMM_SOURCE_UNLABELLED, 0);
  add(files.word_lists, HMM_SOURCE_WORD_LIST, 0);
  add(files.tag_dictionaries, HMM_SOURCE_TAG_DICTIONARY, 0);
  add(files.character_maps, HMM_SOURCE_CHARACTER_MAP, 0);
  return corpus;
}

// Named figures, as aligned text or as one JSON object.
class Scores {
 public:
  void add_count(const std::string& name, uint64_t count) { add(name, std::to_string(count)); }

  void add_percent(const std::string& name, uint64_t part, uint64_t whole) {
    if (whole > 0)
      add(name, fixed(100 * static_cast<double>(part) / static_cast<double>(whole), 2));
  }

  void add_confusions(const std::vector<uint64_t>& counts, const std::vector<std::string>& tags) {
    std::vector<size_t> cells(counts.size());
    std::iota(cells.begin(), cells.end(), size_t{0});
    std::erase_if(cells,
                  [&](size_t cell) { return counts[cell] == 0 || cell % (tags.size() + 1) == 0; });
    std::ranges::stable_sort(cells, std::greater(), [&](size_t cell) { return counts[cell]; });
    constexpr size_t kShown = 10;
    for (const size_t cell : std::span(cells).first(std::min(kShown, cells.size()))) {
      confusions_.push_back(
          {tags[cell / tags.size()], tags[cell % tags.size()], std::to_string(counts[cell])});
    }
  }

  void print_text(Output& out) {
    print_aligned(out, figures_);
    if (confusions_.empty()) return;
    confusions_.insert(confusions_.begin(), {"gold", "tagged as", "count"});
    print_aligned(out << '\n', confusions_);
  }

  void print_json(Output& out) {
    for (auto& figure : figures_) {
      std::ranges::replace_if(figure[0], [](char c) { return c == ' ' || c == '-'; }, '_');
      (out << (&figure == figures_.data() ? '{' : ',')).json_string(lower_case(figure[0]))
          << ':' << figure[1];
    }
    (out << R"(,"confusions":)").json_array(confusions_, [&](const auto& row) {
      (out << R"({"gold":)").json_string(row[0]);
      (out << R"(,"tagged":)").json_string(row[1]) << R"(,"count":)" << row[2] << '}';
    });
    out << "}\n";
  }

 private:
  void add(const std::string& name, const std::string& value) { figures_.push_back({name, value}); }

  std::vector<std::vector<std::string>> figures_;
  std::vector<std::vector<std::string>> confusions_;
};

void score_segmenter(const hmm_segmenter* segmenter, const hmm_corpus* gold, Scores& scores) {
  hmm_evaluation counts{.size = sizeof counts};
  call(hmm_evaluate_segmenter, segmenter, gold, &counts);
  scores.add_count("words", counts.gold);
  scores.add_percent("precision", counts.correct, counts.predicted);
  scores.add_percent("recall", counts.correct, counts.gold);
  scores.add_percent("F1", 2 * counts.correct, counts.gold + counts.predicted);
  scores.add_count("unknown words", counts.unknown);
  scores.add_percent("unknown-word recall", counts.unknown_correct, counts.unknown);
}

void score_tagger(const hmm_model* model, const hmm_segmenter* segmenter, const hmm_corpus* gold,
                  Scores& scores) {
  const auto tagger = make<hmm_tagger>(hmm_tagger_create, model, segmenter);
  const std::vector<std::string> tags = tag_names(tagger.get());
  std::vector<uint64_t> confusions(tags.size() * tags.size());
  hmm_evaluation counts{.size = sizeof counts};
  call(hmm_evaluate_tagger, tagger.get(), gold, &counts, confusions.data());
  if (2 * std::reduce(confusions.begin(), confusions.end()) < counts.gold) {
    fail(HMM_ERROR_DATA, "the gold text has another tag set than the tagger's (", join(tags, " "),
         "); for CoNLL-U, --tags chooses the column");
  }
  scores.add_count("tagged words", counts.gold);
  scores.add_percent("tag accuracy", counts.correct, counts.gold);
  scores.add_count("unknown tagged words", counts.unknown);
  scores.add_percent("unknown-word tag accuracy", counts.unknown_correct, counts.unknown);
  scores.add_confusions(confusions, tags);
}

}  // namespace

void train(const TrainJob& job) {
  const Corpus corpus = read_corpus(job.files);
  check_model_output(job.output, corpus.paths);
  if (is_json_path(job.output)) {
    fail(HMM_ERROR_ARGUMENT, "segmenters and taggers have no JSON form; name the output .hmm");
  }
  std::string notice(without_bom(job.notice.empty() ? "" : read_text(job.notice, "UTF-8")));
  const auto base = job.base == "default" ? make<hmm_model>(hmm_model_load_builtin, job.kind)
                                          : load_model(job.base);
  // The terms of the base still hold.
  if (const std::string kept = base ? info_of(base.get()).notice : ""; !kept.empty()) {
    notice = notice.empty() ? kept : concat(notice, '\n', kept);
  }
  Owned<hmm_model> model;
  {
    ProgressBar bar("training",
                    job.options.method == HMM_TRAIN_COUNTS ? "log-likelihood" : "accuracy");
    const hmm_train_options options = bar.attached_to(job.options);
    model = make<hmm_model>(job.kind == HMM_KIND_SEGMENTER ? hmm_train_segmenter : hmm_train_tagger,
                            corpus.handle.get(), base.get(), &options);
  }
  model = make<hmm_model>(hmm_model_with_name, model.get(),
                          job.name.empty() ? nullptr : job.name.c_str(),
                          notice.empty() ? nullptr : notice.c_str());
  save_model(model.get(), job.output);
}

void evaluate(const EvalJob& job, Output& out) {
  const Corpus gold = read_corpus(job.files);
  const auto model = load_model(job.model);
  const bool is_tagger = model && info_of(model.get()).kind == HMM_KIND_TAGGER;
  Owned<hmm_segmenter> segmenter;
  if (!is_tagger || !job.dictionary.empty()) {
    segmenter =
        make_segmenter(is_tagger ? nullptr : model.get(), job.dictionary, job.files.encoding);
  }

  Scores scores;
  if (is_tagger) {
    score_tagger(model.get(), segmenter.get(), gold.handle.get(), scores);
  } else {
    score_segmenter(segmenter.get(), gold.handle.get(), scores);
  }
  if (!model) {
    try {
      score_tagger(nullptr, segmenter.get(), gold.handle.get(), scores);
    } catch (const Error& error) {
      if (error.status() != HMM_ERROR_DATA) throw;
      tell(concat("tags are not scored: ", error.what()));
    }
  }
  if (job.format == Format::kJson) {
    scores.print_json(out);
  } else {
    scores.print_text(out);
  }
}

}  // namespace hmm::cli
