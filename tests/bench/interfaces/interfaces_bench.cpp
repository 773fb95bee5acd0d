// The C API's runner; runners.py describes the protocol. With an argument, text is UTF-16.
#include <hmm/hmm.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

// Returns a figure that each interface must agree on.
using Job = std::function<double()>;

struct Case {
  std::string operation, input, model;
};

template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  hmm_error error;
  if (function(arguments..., &error) != HMM_OK) throw std::runtime_error(error.message);
}

template <class Handle, class Function, class... Arguments>
std::shared_ptr<Handle> make(void (*free)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  call(function, arguments..., &handle);
  return {handle, free};
}

template <class T>
std::vector<T> read(const std::string& path) {
  std::vector<T> values(std::filesystem::file_size(path) / sizeof(T));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(values.data()), std::ssize(values) * sizeof(T));
  return values;
}

auto load_model(const std::string& path) {
  return make(hmm_model_free, hmm_model_load, path.c_str());
}

auto load_segmenter(const std::string& words) {
  const auto dictionary =
      words.empty() ? nullptr : make(hmm_dictionary_free, hmm_dictionary_load, words.c_str());
  return make(hmm_segmenter_free, hmm_segmenter_create, nullptr, dictionary.get());
}

template <class Unit>
Job text_job(const Case& job, hmm_mode mode) {
  std::vector<std::vector<Unit>> texts;
  const std::vector<Unit> all = read<Unit>(job.input + (sizeof(Unit) == 2 ? ".utf16" : ""));
  for (const auto line : std::views::split(all, Unit{'\n'})) {
    if (!line.empty()) texts.emplace_back(line.begin(), line.end());
  }
  const auto segmenter = load_segmenter(job.model);
  const auto tagger = job.operation == "tag"
                          ? make(hmm_tagger_free, hmm_tagger_create, nullptr, segmenter.get())
                          : nullptr;
  const auto workspace = make(hmm_workspace_free, hmm_workspace_create);
  const hmm_text_options options{.size = sizeof options,
                                 .encoding = sizeof(Unit) == 2 ? HMM_UTF16 : HMM_UTF8,
                                 .mode = mode,
                                 .flags = HMM_TEXT_PAIRS};
  constexpr size_t kRoom = 1 << 16;
  const bool with_terms = job.operation != "cut" && job.operation != "strings";
  return [=, tokens = std::vector<hmm_token>(kRoom), room = std::vector<Unit>(kRoom)]() mutable {
    Unit* terms = with_terms ? room.data() : nullptr;
    hmm_text_result result{.size = sizeof result};
    size_t count = 0;
    for (const std::vector<Unit>& text : texts) {
      if (tagger) {
        call(hmm_tag, tagger.get(), text.data(), text.size(), &options, tokens.data(), nullptr,
             kRoom, terms, kRoom, &result, workspace.get());
      } else {
        call(hmm_segment, segmenter.get(), text.data(), text.size(), &options, tokens.data(), kRoom,
             terms, with_terms ? kRoom : HMM_NO_TERMS, &result, workspace.get());
      }
      count += result.tokens;
    }
    return static_cast<double>(count);
  };
}

// A model, a sequence drawn from it, and room for any result.
struct Series {
  static constexpr size_t kPaths = 4;
  static constexpr size_t kBatchItem = 10;

  explicit Series(const Case& job)
      : owner(load_model(job.model)),
        bytes(read<char>(job.input + ".values")),
        states(read<int32_t>(job.input + ".states")) {
    call(hmm_model_get_shape, model, &shape);
    type = shape.family <= HMM_POISSON ? HMM_INT32 : HMM_FLOAT64;
    for (size_t step = 0; step <= steps; step += kBatchItem) offsets.push_back(step);
    rows.reset(new double[steps * shape.states * shape.states]);
  }

  template <class Function, class... Results>
  double infer(Function function, Results... results) {
    call(function, model, type, bytes.data(), steps, results..., workspace.get());
    return scores[0];
  }

  template <class Function, class... Results>
  double infer_batch(Function function, Results... results) {
    call(function, model, type, bytes.data(), offsets.data(), offsets.size() - 1, results...,
         scores.data(), workspace.get());
    return scores[0];
  }

  // A step at a time, as a sensor would give them.
  double stream() {
    const hmm_stream_options options{.size = sizeof options, .decoding = HMM_DECODE_EXACT};
    const auto stream = make(hmm_stream_free, hmm_stream_create, model, &options);
    const size_t width = bytes.size() / steps;
    for (size_t step = 0; step < steps; ++step) {
      call(hmm_stream_push, stream.get(), type, &bytes[step * width], 1);
    }
    call(hmm_stream_finish, stream.get());
    size_t count = 0;
    call(hmm_stream_read, stream.get(), paths.data(), steps, &count);
    return static_cast<double>(count);
  }

  double learn(bool by_counting) {
    const auto builder = make(hmm_builder_free, hmm_builder_from_model, model);
    const hmm_fit_options options{.size = sizeof options, .tolerance = -1, .max_iterations = 5};
    const uint64_t whole[] = {0, steps};
    hmm_model* learned = nullptr;
    if (by_counting) {
      call(hmm_count, builder.get(), type, bytes.data(), whole, 1, states.data(), &options,
           &learned);
    } else {
      call(hmm_fit, builder.get(), type, bytes.data(), whole, 1, nullptr, &options, &learned,
           nullptr);
    }
    hmm_model_free(learned);
    return 0;
  }

  std::shared_ptr<hmm_model> owner;
  const hmm_model* model = owner.get();
  std::shared_ptr<hmm_workspace> workspace = make(hmm_workspace_free, hmm_workspace_create);
  hmm_shape shape{.size = sizeof shape};
  hmm_data_type type;
  std::vector<char> bytes;
  std::vector<int32_t> states;
  size_t steps = states.size();
  std::vector<uint64_t> offsets;
  std::vector<int32_t> paths = std::vector<int32_t>(kPaths * steps);
  std::vector<double> scores = std::vector<double>(steps);
  std::unique_ptr<double[]> rows;  // Untouched pages count as no memory.
};

Job series_job(const Case& job) {
  const auto series = std::make_shared<Series>(job);
  Series* s = series.get();
  int32_t* paths = s->paths.data();
  double* scores = s->scores.data();
  double* rows = s->rows.get();
  const auto forward_table = [](auto* model, auto... rest) {
    return hmm_table(model, HMM_TABLE_FORWARD, rest...);
  };
  const std::map<std::string, Job> jobs = {
      {"viterbi", [=] { return s->infer(hmm_viterbi, paths, scores); }},
      {"forward", [=] { return s->infer(hmm_forward, scores); }},
      {"posteriors", [=] { return s->infer(hmm_posteriors, rows, scores); }},
      {"viterbi-batch", [=] { return s->infer_batch(hmm_viterbi_batch, paths); }},
      {"forward-batch", [=] { return s->infer_batch(hmm_forward_batch); }},
      {"posteriors-batch", [=] { return s->infer_batch(hmm_posteriors_batch, rows); }},
      {"pair-posteriors", [=] { return s->infer(hmm_pair_posteriors, rows), rows[0]; }},
      {"posterior-decode", [=] { return s->infer(hmm_posterior_decode, paths), paths[0]; }},
      {"best-paths",
       [=, found = size_t{0}]() mutable {
         return s->infer(hmm_best_paths, Series::kPaths, paths, scores, &found);
       }},
      {"sample-paths",
       [=] { return s->infer(hmm_sample_paths, 1, Series::kPaths, paths), paths[0]; }},
      {"path-probability",
       [=] { return s->infer(hmm_path_log_probability, s->states.data(), scores); }},
      {"table", [=] { return s->infer(forward_table, rows), rows[0]; }},
      {"sample",
       [=, drawn = size_t{0}]() mutable {
         call(hmm_sample, s->model, 1, s->steps, paths, s->type, rows, &drawn);
         return paths[0];
       }},
      {"stream", [=] { return s->stream(); }},
      {"fit", [=] { return s->learn(false); }},
      {"count", [=] { return s->learn(true); }},
  };
  return [series, run = jobs.at(job.operation)] { return run(); };
}

Job training_job(const Case& job) {
  return [=] {
    const auto corpus = make(hmm_corpus_free, hmm_corpus_create);
    call(hmm_corpus_add_file, corpus.get(), job.input.c_str(), nullptr);
    const hmm_train_options options{.size = sizeof options, .iterations = 2};
    make(hmm_model_free, job.operation == "train-tagger" ? hmm_train_tagger : hmm_train_segmenter,
         corpus.get(), nullptr, &options);
    return 0;
  };
}

Job prepare(const Case& job, bool utf16) {
  const std::map<std::string, hmm_mode> modes = {
      {"cut", HMM_MODE_WORDS},  {"strings", HMM_MODE_WORDS}, {"words", HMM_MODE_WORDS},
      {"tag", HMM_MODE_WORDS},  {"units", HMM_MODE_UNITS},   {"index", HMM_MODE_INDEX},
      {"query", HMM_MODE_QUERY}};
  if (const auto mode = modes.find(job.operation); mode != modes.end()) {
    return utf16 ? text_job<char16_t>(job, mode->second) : text_job<char>(job, mode->second);
  }
  if (utf16) return nullptr;
  if (job.operation == "load-model") return [=] { return load_model(job.input), 0; };
  if (job.operation == "load-dictionary") return [=] { return load_segmenter(job.input), 0; };
  if (job.operation == "stationary") {
    return [model = load_model(job.input), shares = std::vector<double>(HMM_MAX_STATES)]() mutable {
      return call(hmm_stationary, model.get(), shares.data()), shares[0];
    };
  }
  return job.operation.starts_with("train-") ? training_job(job) : series_job(job);
}

}  // namespace

int main(int argument_count, char**) try {
  std::cout.precision(17);
  Job job;
  for (std::string line; std::getline(std::cin, line);) {
    if (line.find('\t') != std::string::npos) {
      std::vector<std::string> fields;
      for (const auto field : std::views::split(line, '\t')) {
        fields.emplace_back(field.begin(), field.end());
      }
      job = prepare({fields.at(1), fields.at(2), fields.at(3)}, argument_count > 1);
      std::cout << (job ? "true\n" : "false\n") << std::flush;
      continue;
    }
    double figure = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int left = std::stoi(line); left > 0; --left) figure = job();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::cout << taken.count() << ' ' << figure << '\n' << std::flush;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
