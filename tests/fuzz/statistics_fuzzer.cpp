// Saved statistics of each family: the input is written over good ones, and the checksum made
// valid.
#include <array>

#include "format/envelope.h"
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  constexpr std::array kEmissions{
      R"("type":"categorical","probabilities":[[0.5,0.5],[0.1,0.9]])",
      R"("type":"poisson","rates":[[1],[4]])",
      R"("type":"gaussian","means":[[0],[3]],"variances":[[1],[2]])",
      R"("type":"gaussian","means":[[0,1],[3,2]],"covariances":[[[1,0],[0,1]],[[2,1],[1,2]]])",
      R"("type":"gmm","weights":[[0.5,0.5],[0.5,0.5]],"means":[[[0],[1]],[[3],[4]]],"variances":[[[1],[1]],[[1],[1]]])"};
  if (size < 3) return -1;
  const size_t family = data[0] % kEmissions.size();
  const std::string json =
      concat(R"({"transitions":[[0.9,0.1],[0.2,0.8]],"emissions":{)", kEmissions[family], "}}");
  const auto model = make<hmm_model>(hmm_model_load_memory, json.data(), json.size());

  constexpr std::array<int32_t, 8> kSymbols{0, 1, 1, 0, 1, 1, 1, 0};
  constexpr std::array<double, 8> kValues{0, 1, 3, 0, 4, 2, 5, 1};
  constexpr std::array<uint64_t, 2> kOffsets{0, 4};
  const void* series = family == 0 ? static_cast<const void*>(kSymbols.data()) : kValues.data();
  hmm_statistics* good = nullptr;
  cli::call(hmm_statistics_create, model.get(), &good);
  cli::call(hmm_statistics_add, good, family == 0 ? HMM_INT32 : HMM_FLOAT64, series,
            kOffsets.data(), 1, nullptr, nullptr);
  Bytes bytes(4096);
  size_t length = 0;
  cli::call(hmm_statistics_save_memory, good, bytes.data(), bytes.size(), &length);

  const size_t at = kEnvelopeSize + (data[1] + 256U * data[2]) % (length - kEnvelopeSize);
  bytes.resize(std::max(length, at + size - 3));
  std::copy(data + 3, data + size, bytes.data() + at);
  seal(bytes, Content::kStatistics);
  hmm_statistics* loaded = nullptr;
  if (attempt(hmm_statistics_load_memory, model.get(), bytes.data(), bytes.size(), &loaded) &&
      attempt(hmm_statistics_merge, loaded, good)) {
    const auto next = attempt_to_make<hmm_model>(hmm_statistics_update, loaded, nullptr);
    if (next) exercise_model(next.get());
  }
  hmm_statistics_free(loaded);
  hmm_statistics_free(good);
  return 0;
}
