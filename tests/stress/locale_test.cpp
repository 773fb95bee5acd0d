#include <doctest/doctest.h>

#include <array>
#include <clocale>
#include <cstdlib>

#include "cli/library.h"
#include "support/errors.h"

using namespace hmm;
using namespace hmm::cli;

namespace {

constexpr std::string_view kModel = R"({"transitions": [[1]], "emissions": {"type": "gaussian",
  "means": [[1234.5, -0.1, 2.5E+3, 7e-2, 9.999999999999999e99, 4.9e-324, 1.5e-99999999999]],
  "variances": [0.25]}})";
constexpr std::array kMeans{1234.5, -0.1, 2.5E+3, 7e-2, 9.999999999999999e99, 4.9e-324, 0.0};

// Checks what loads, and returns it as saved.
std::string load_and_save() {
  const auto model = make<hmm_model>(hmm_model_load_memory, kModel.data(), kModel.size());
  std::array<double, kMeans.size()> means{};
  size_t count = 0;
  call(hmm_model_get, model.get(), HMM_MEANS, means.data(), means.size(), &count);
  CHECK(means == kMeans);
  std::string saved(1000, ' ');
  call(hmm_model_save_memory, model.get(), HMM_FORMAT_JSON, saved.data(), saved.size(), &count);
  return saved;
}

void load(std::string_view text) {
  make<hmm_model>(hmm_model_load_memory, text.data(), text.size());
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs.
TEST_CASE("JSON models and messages are the same under any decimal mark") {
  const std::string wanted = load_and_save();
  setenv("LOCPATH", HMM_LOCALES, 1);
  for (const std::string locale : {"de_DE", "ps_AF"}) {
    INFO(locale);
    REQUIRE(std::setlocale(LC_ALL, locale.c_str()) != nullptr);
    CHECK(*std::localeconv()->decimal_point != '.');
    CHECK(load_and_save() == wanted);
    test::check_fails(HMM_ERROR_MODEL, "1.4",
                      [] { load(R"({"transitions": [[1.4]], "emissions": {"type": "scores"}})"); });
    test::check_fails(HMM_ERROR_FORMAT, "line 1", [] { load(R"({"start": [1.5e999]})"); });
  }
  CHECK(std::setlocale(LC_ALL, "C") != nullptr);
}
// NOLINTEND(concurrency-mt-unsafe)
