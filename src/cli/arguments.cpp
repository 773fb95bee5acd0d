#include "cli/arguments.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <utility>

#include "cli/commands.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

using Command = CLI::App;

// An option whose word is one of `words`; `set` gets the word's index.
CLI::Option* add_words(Command* command, const std::string& name,
                       const std::vector<std::string>& words, const std::string& help,
                       const std::function<void(size_t)>& set) {
  const auto read = [=](const CLI::results_t& given) {
    for (const std::string& word : given) {
      const auto found = std::ranges::find(words, word);
      if (found == words.end()) {
        throw CLI::ValidationError(name, concat(quote(word), " is not one of ", join(words, ", ")));
      }
      set(static_cast<size_t>(found - words.begin()));
    }
    return true;
  };
  return command->add_option(name, read, help)->type_name(join(words, "|"));
}

template <class Value, class Target>
CLI::Option* add_choice(Command* command, const std::string& name, Target& target,
                        const std::vector<std::pair<std::string, Value>>& choices,
                        const std::string& help) {
  std::vector<std::string> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.first);
  return add_words(command, name, words, help,
                   [&target, choices](size_t index) { target = choices[index].second; });
}

void add_format(Command* command, Format& format, std::optional<Format> third = {}) {
  std::vector<std::pair<std::string, Format>> formats{{"text", Format::kText},
                                                      {"json", Format::kJson}};
  if (third) formats.emplace_back(third == Format::kCsv ? "csv" : "conllu", *third);
  add_choice(command, "--format", format, formats, "Form of the output (default: text)");
}

CLI::Option* add_file(Command* command, const std::string& name, std::string& path,
                      const std::string& help) {
  return command->add_option(name, path, help)->type_name("FILE");
}

// Given once for each file.
void add_files(Command* command, const std::string& name, std::vector<std::string>& paths,
               const std::string& help) {
  command->add_option(name, paths, help)->type_name("FILE")->allow_extra_args(false);
}

void add_encoding(Command* command, std::string& encoding) {
  command
      ->add_option("--encoding", encoding,
                   "Of the files: GB18030, Big5, UTF-16... (default: UTF-8)")
      ->type_name("NAME");
}

Command* add_command(Command& program, const std::string& name, const std::string& help,
                     const std::string& example, const std::function<void()>& run) {
  return program.add_subcommand(name, help)->footer("Example: hmm " + example)->callback(run);
}

void add_text_options(Command* command, TextJob& job) {
  auto* text = command->add_option_function<std::string>(
      "TEXT", [&job](const std::string& given) { job.text = given; },
      "One document; without it, each line of the input is one");
  add_file(command, "-i,--input", job.input, "Lines to read (default: standard input)")
      ->excludes(text);
  add_file(command, "--dict", job.dictionary, "User words, one to a line: word [frequency] [tag]");
  add_encoding(command, job.encoding);
}

void add_segment(Command& program, TextJob& job, Output& out) {
  auto* command = add_command(program, "segment", "Cut Chinese text into words",
                              "segment 我爱自然语言处理", [&] { segment(job, out); });
  add_text_options(command, job);
  add_file(command, "-m,--model", job.segmenter, "A segmenter (default: the embedded one)");
  add_choice<hmm_mode>(command, "--mode", job.mode,
                       {{"words", HMM_MODE_WORDS},
                        {"index", HMM_MODE_INDEX},
                        {"query", HMM_MODE_QUERY},
                        {"units", HMM_MODE_UNITS}},
                       "The best cut (default), or tokens for a search index and its queries");
  command->add_flag("--simplify", job.simplify, "Fold traditional characters in terms");
  command->add_flag("--pairs", job.pairs, "Index and query modes with pairs of characters too");
  command->add_flag("--omit-characters", job.omit_characters,
                    "Index mode without the single characters inside words");
  add_format(command, job.format);
}

void add_tag(Command& program, TextJob& job, Output& out) {
  auto* command = add_command(program, "tag", "Tag parts of speech", "tag 我爱自然语言处理",
                              [&] { tag(job, out); });
  add_text_options(command, job);
  add_file(command, "-m,--model", job.tagger, "A tagger (default: the embedded Chinese one)");
  add_file(command, "--segmenter", job.segmenter, "A segmenter (default: the embedded one)");
  command->add_flag("--presegmented", job.presegmented, "The text has blanks between its words");
  command->add_flag("--confidence", job.confidence, "Give each tag's probability");
  add_format(command, job.format, Format::kConllu);
}

void add_corpus_options(Command* command, CorpusFiles& files) {
  add_choice<hmm_source_format>(
      command, "--corpus-format", files.format,
      {{"spaced", HMM_SOURCE_SPACED}, {"tagged", HMM_SOURCE_TAGGED}, {"conllu", HMM_SOURCE_CONLLU}},
      "Default: told from the content");
  add_choice<bool>(command, "--tags", files.xpos, {{"upos", false}, {"xpos", true}},
                   "The column of CoNLL-U to read (default: upos)");
  add_encoding(command, files.encoding);
}

void add_train(Command& program, TrainJob& job) {
  auto* command = add_command(program, "train", "Train a segmenter or a tagger",
                              "train segmenter corpus.txt -o mine.hmm", [&] { train(job); });
  CorpusFiles& files = job.files;
  add_choice<hmm_model_kind>(command, "KIND", job.kind,
                             {{"segmenter", HMM_KIND_SEGMENTER}, {"tagger", HMM_KIND_TAGGER}}, "")
      ->required();
  command
      ->add_option("CORPUS", files.sentences, "Spaced text, word/tag text or CoNLL-U; or a folder")
      ->type_name("FILE");
  add_file(command, "-o,--output", job.output, "The model to write")->required();
  add_choice<hmm_train_method>(command, "--method", job.options.method,
                               {{"context", HMM_TRAIN_CONTEXT}, {"counts", HMM_TRAIN_COUNTS}},
                               "Scores learned from the context (default), or the textbook HMM");
  add_file(command, "--from", job.base,
           "A context model to adapt, or 'default' for the embedded one");
  add_files(command, "--word-list", files.word_lists, "Words to know: word [frequency] [tag]");
  add_files(command, "--auxiliary", files.auxiliary, "A corpus that follows another convention");
  add_files(command, "--raw", files.unlabelled, "For a tagger: spaced words without tags");
  add_files(command, "--tag-dict", files.tag_dictionaries,
            "The tags that words may have: word tag...");
  add_files(command, "--char-map", files.character_maps, "Traditional and simplified characters");
  add_corpus_options(command, files);
  command->add_option("--iterations", job.options.iterations, "Passes over the corpus");
  command->add_option("--seed", job.options.seed, "The same seed gives the same model");
  command->add_option("--name", job.name, "A name to store in the model");
  add_file(command, "--notice", job.notice, "Sources and licence to store in the model");
}

void add_eval(Command& program, EvalJob& job, Output& out) {
  auto* command = add_command(program, "eval", "Score a segmenter or a tagger against gold text",
                              "eval gold.txt --model mine.hmm", [&] { evaluate(job, out); });
  command
      ->add_option("GOLD", job.files.sentences,
                   "Spaced text, word/tag text or CoNLL-U; or a folder")
      ->type_name("FILE")
      ->required();
  add_file(command, "-m,--model", job.model,
           "A segmenter or a tagger (default: both embedded ones)");
  add_file(command, "--dict", job.dictionary, "User words");
  add_corpus_options(command, job.files);
  add_format(command, job.format);
}

void add_data_options(Command* command, DataOptions& data) {
  add_file(
      command, "DATA", data.path,
      "A sequence a line with blanks between symbols, or a CSV or TSV table; - for standard input")
      ->required();
  command
      ->add_option("--columns", data.columns, "The observations' columns, by name or number from 1")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B");
  command
      ->add_option("--sequence", data.sequence_column, "The column that names each row's sequence")
      ->type_name("COLUMN");
  const std::string group = "Where the data is ambiguous";
  command->add_flag("--characters", data.characters, "Each character of a line is a symbol")
      ->group(group);
  command->add_flag_callback(
             "--header", [&data] { data.header = true; }, "The table has a header")
      ->group(group);
  command->add_flag_callback(
             "--no-header", [&data] { data.header = false; }, "It has none")
      ->group(group);
  add_choice<Layout>(command, "--layout", data.layout,
                     {{"lines", Layout::kLines}, {"table", Layout::kTable}},
                     "A sequence a line, or a step a row")
      ->group(group);
  add_choice<DecimalMark>(command, "--decimal", data.decimal,
                          {{"point", DecimalMark::kPoint}, {"comma", DecimalMark::kComma}},
                          "The decimal mark")
      ->group(group);
  add_choice<EmptyRows>(command, "--empty-rows", data.empty_rows,
                        {{"missing", EmptyRows::kMissing}, {"skip", EmptyRows::kSkip}},
                        "An empty row is a step without values, or nothing")
      ->group(group);
  add_encoding(command, data.encoding);
}

void add_fit_model_options(Command* command, FitJob& job) {
  auto* states = command->add_option("--states", job.states, "How many; a range is compared by BIC")
                     ->type_name("N|N-M");
  auto* family = add_choice<hmm_family>(command, "--emission", job.family,
                                        {{"categorical", HMM_CATEGORICAL},
                                         {"poisson", HMM_POISSON},
                                         {"gaussian", HMM_GAUSSIAN},
                                         {"gmm", HMM_GAUSSIAN_MIXTURE}},
                                        "Symbols, counts, real values, or a mixture of Gaussians");
  auto* covariance = add_choice<hmm_covariance>(command, "--covariance", job.covariance,
                                                {{"diagonal", HMM_COVARIANCE_DIAGONAL},
                                                 {"full", HMM_COVARIANCE_FULL},
                                                 {"spherical", HMM_COVARIANCE_SPHERICAL},
                                                 {"tied", HMM_COVARIANCE_TIED}},
                                                "Default: diagonal");
  auto* components =
      command->add_option("--components", job.components, "In each mixture (default: 2)")
          ->check(CLI::Range(1, int{HMM_MAX_COMPONENTS}));
  auto* unknown =
      command->add_flag("--unknown", job.unknown_symbol, "Add <unk>, for unseen symbols");
  command->add_flag("--left-to-right", job.left_to_right,
                    "A state leads to itself or the next only");
  auto* start = add_file(command, "--from", job.start, "A model to start from")
                    ->excludes(states, family, covariance, components, unknown);
  const std::vector<std::string> parameters{"start", "transitions", "end",         "emissions",
                                            "rates", "means",       "covariances", "weights"};
  add_words(command, "--freeze", parameters, "Of that model, to keep: " + join(parameters, ", "),
            [&job](size_t index) { job.frozen.push_back(static_cast<hmm_parameter>(index)); })
      ->type_name("A,B")
      ->delimiter(',')
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
      ->needs(start);
}

void add_fit(Command& program, FitJob& job, Output& out) {
  auto* command = add_command(
      program, "fit", "Learn an HMM by Baum-Welch, or by counting where the states are given",
      "fit quakes.csv --states 2-6 --emission poisson -o quakes.json", [&] { fit(job, out); });
  add_data_options(command, job.data);
  add_file(command, "-o,--output", job.output, "The model to write; JSON if it ends in .json")
      ->required();
  add_fit_model_options(command, job);
  command->add_option("--state-column", job.data.state_column, "Known states (default: 'state')")
      ->type_name("COLUMN");
  hmm_fit_options& options = job.options;
  add_choice<hmm_fit_method>(command, "--method", options.method,
                             {{"baum-welch", HMM_FIT_BAUM_WELCH}, {"viterbi", HMM_FIT_VITERBI}},
                             "Default: baum-welch");
  command->add_option("--smoothing", job.smoothing, "A pseudo-count for all that is allowed");
  command->add_option("--iterations", options.max_iterations, "The most for each start");
  command->add_option("--tolerance", options.tolerance,
                      "Stop below this gain for each observation");
  command->add_option("--starts", options.starts, "How many starting points to try");
  command->add_option("--seed", options.seed, "The same seed gives the same model");
  command->add_option("--threads", options.threads, "Default: 1; the model does not depend on it");
  add_format(command, job.format);
}

void add_inference(Command& program, InferenceJob& job, Output& out) {
  const auto add = [&](const std::string& name, const std::string& help, auto* run) {
    auto* command = add_command(program, name, help, name + " weather.json days.txt",
                                [&job, &out, run] { run(job, out); });
    add_file(command, "MODEL", job.model, "Binary or JSON")->required();
    add_data_options(command, job.data);
    add_format(command, job.format, Format::kCsv);
    return command;
  };
  auto* command = add("decode", "Find the most likely states (Viterbi)", decode);
  auto* method = add_choice<bool>(
      command, "--method", job.by_posterior, {{"viterbi", false}, {"posterior", true}},
      "The likeliest path (default), or the one with most states right");
  auto* plot = add_file(command, "--plot", job.plot, "Draw the series and its states as SVG");
  command->add_option("--best", job.best, "Give this many paths, each after its log-probability")
      ->check(CLI::Range(1, 100000))
      ->excludes(method, plot);

  command = add("score", "Give each sequence's natural log-likelihood (forward)", score);
  auto* total = command->add_flag("--total", job.total, "Give the sum over all sequences");
  add_choice<hmm_table_kind>(command, "--table", job.table,
                             {{"forward", HMM_TABLE_FORWARD},
                              {"backward", HMM_TABLE_BACKWARD},
                              {"viterbi", HMM_TABLE_VITERBI}},
                             "Give the textbook table instead, as logarithms")
      ->excludes(total);

  add("posterior", "Give each state's probability at each step (forward-backward)", posterior);
}

void add_sample(Command& program, SampleJob& job, Output& out) {
  auto* command = add_command(program, "sample", "Draw sequences from a model",
                              "sample weather.json --length 10", [&] { sample(job, out); });
  add_file(command, "MODEL", job.model, "Binary or JSON")->required();
  command->add_option("-l,--length", job.length,
                      "Steps, unless the model stops first (default: 20)");
  command->add_option("-n,--count", job.count, "Sequences (default: 1)");
  command->add_option("--seed", job.seed, "The same seed gives the same sequences");
  command->add_flag("--with-states", job.with_states, "Give a table with the hidden states too");
  add_format(command, job.format, Format::kCsv);
}

void add_model_commands(Command& program, InfoJob& info_job, ConvertJob& convert_job, Output& out) {
  auto* command =
      add_command(program, "info", "Describe a model, or the library and its own models",
                  "info weather.json --dot | dot -Tsvg > chain.svg", [&] { info(info_job, out); });
  auto* model = add_file(command, "MODEL", info_job.model, "Binary or JSON");
  command->add_flag("--dot", info_job.dot, "Draw the chain for Graphviz")->needs(model);

  command = add_command(program, "convert", "Turn a JSON model into a binary one, or back",
                        "convert weather.json weather.hmm", [&] { convert(convert_job); });
  add_file(command, "IN", convert_job.input, "Binary or JSON")->required();
  add_file(command, "OUT", convert_job.output, "JSON if it ends in .json, else binary")->required();
}

}  // namespace

int run_command(std::vector<std::string> arguments, Output& out) {
  TextJob text_job;
  TrainJob train_job;
  EvalJob eval_job;
  FitJob fit_job;
  InferenceJob inference_job;
  SampleJob sample_job;
  InfoJob info_job;
  ConvertJob convert_job;

  Command program("Hidden Markov models, Chinese word segmentation and part-of-speech tagging",
                  "hmm");
  program.set_version_flag("--version", hmm_version());
  program.require_subcommand(0, 1)->allow_windows_style_options(false);
  add_segment(program, text_job, out);
  add_tag(program, text_job, out);
  add_train(program, train_job);
  add_eval(program, eval_job, out);
  add_fit(program, fit_job, out);
  add_inference(program, inference_job, out);
  add_sample(program, sample_job, out);
  add_model_commands(program, info_job, convert_job, out);
  program.footer("`hmm COMMAND --help` describes each command.");

  if (arguments.empty()) arguments.emplace_back("--help");
  std::ranges::reverse(arguments);  // As CLI11 takes them.
  try {
    program.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? 0 : 2;
  }
  return 0;
}

}  // namespace hmm::cli
