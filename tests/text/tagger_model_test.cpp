#include <doctest/doctest.h>

#include <algorithm>

#include "format/archive.h"
#include "format/embedded_models.h"
#include "format/model_file.h"
#include "support/errors.h"
#include "text/tagger/model.h"
#include "text/tagger_training/training.h"

namespace hmm {
namespace {

const Corpus& small_corpus() {
  static const Corpus corpus{
      .sources = {read_corpus("the/D dog/N runs/V\nthe/D Cat/N runs/V\n的/D 图书馆/N 42/V\n"
                              "the/D dog/N runs/V\nthe/D dog/N runs/V\nthe/D dog/N\n",
                              "file")}};
  return corpus;
}

TaggerModel small_model(hmm_train_method method) {
  return train_tagger(small_corpus(), nullptr, {.method = method});
}

template <class T>
Table<T> with_first(const Table<T>& table, T value) {
  AlignedVector<T> values(table.begin(), table.end());
  values[0] = value;
  return Table<T>(std::move(values));
}

// Whether the model loads. If it does, it must give tags that exist and confidences that are
// shares.
bool loads_and_works(const std::shared_ptr<const Bytes>& bytes) {
  TaggerModel model;
  try {
    InputArchive(view(*bytes), bytes) & model;
  } catch (const Error&) {
    return false;
  }
  TagDecoder decoder;
  const CorpusSource text = read_corpus("the dog 图书 Zebra 7", "file");
  std::array<float, 5> confidences{};
  const auto tags = tag_sentence(model, text.sentences[0], decoder, confidences.data());
  CHECK(std::ranges::all_of(tags, [&](size_t tag) { return tag < model.tags().size(); }));
  CHECK(std::ranges::all_of(confidences, [](float share) { return share >= 0 && share <= 1; }));
  return true;
}

}  // namespace

TEST_CASE("a tagger's tables are checked against each other") {
  const TaggerTables sound = small_model(HMM_TRAIN_COUNTS).tables();
  const auto check_damage = [&](const char* part, const auto& damage) {
    TaggerTables tables = sound;
    damage(tables);
    test::check_fails(HMM_ERROR_FORMAT, part, [&] { return TaggerModel(tables); });
  };
  check_damage("method", [](TaggerTables& t) { t.method = 2; });
  check_damage("tags", [](TaggerTables& t) { t.tags[1] = t.tags[0]; });
  check_damage("units", [](TaggerTables& t) { t.units_per_nat = 0; });
  check_damage("letters", [](TaggerTables& t) { t.letters = {}; });
  check_damage("hints", [](TaggerTables& t) { t.hints = {}; });
  check_damage("clues", [](TaggerTables& t) { t.clues = t.contexts; });
  check_damage("contexts", [](TaggerTables& t) { t.contexts = t.clues; });
  check_damage("pairs",
               [](TaggerTables& t) { t.pairs.symbols = with_first<uint16_t>(t.pairs.symbols, 1); });
  check_damage("pairs",
               [](TaggerTables& t) { t.pairs.blocks = with_first<uint16_t>(t.pairs.blocks, 1); });
  check_damage("words",
               [](TaggerTables& t) { t.words = WordTable({{1 << 16, {.context = 999}}}, 16); });
  check_damage("steps", [](TaggerTables& t) { t.steps = with_first<int16_t>(t.steps, 1001); });
  check_damage("steps",
               [](TaggerTables& t) { t.histories = with_first<uint32_t>(t.histories, 999); });
  check_damage("steps", [](TaggerTables& t) { t.method = HMM_TRAIN_CONTEXT; });
}

TEST_CASE("a tagger with an altered byte is refused or safe to use") {
  for (const hmm_train_method method : {HMM_TRAIN_CONTEXT, HMM_TRAIN_COUNTS}) {
    const auto bytes = std::make_shared<Bytes>();
    OutputArchive(*bytes) & small_model(method);
    REQUIRE(loads_and_works(bytes));
    // The table of letters takes up the middle.
    constexpr size_t kTail = 3000;
    size_t refused = 0;
    for (size_t at = 0; at < bytes->size();
         at += at < 200 || at + kTail > bytes->size() ? 1 : 199) {
      (*bytes)[at] ^= '\xFF';
      refused += loads_and_works(bytes) ? 0 : 1;
      (*bytes)[at] ^= '\xFF';
    }
    CHECK(refused > 100);
  }
}

TEST_CASE("the embedded tagger is valid, and within its size") {
  CHECK_NOTHROW(open_embedded_model(HMM_KIND_TAGGER).tagger->validate());
  CHECK(embedded_tagger_bytes().size() <= 2'000'000);
}

TEST_CASE("words are known up to width and digits, but not case") {
  const TaggerModel model = small_model(HMM_TRAIN_CONTEXT);
  CHECK(model.knows("ｄｏｇ"));
  CHECK(model.knows("９7"));
  CHECK_FALSE(model.knows("Dog"));
  CHECK_FALSE(model.knows("dogs"));
}

}  // namespace hmm
