#include <array>
#include <string>

#include "base/files.h"
#include "cli/library.h"
#include "format/embedded_models.h"
#include "support/errors.h"
#include "support/temporary_folder.h"

using namespace hmm;
using namespace hmm::cli;
using namespace hmm::test;

namespace {

constexpr const char* kWeather = "models/examples/weather.json";

hmm_model_info info_of(const hmm_model* model) {
  hmm_model_info info{.size = sizeof info};
  call(hmm_model_get_info, model, &info);
  return info;
}

void check_not_loaded(hmm_status status, const std::string& part, const char* path) {
  auto* model = reinterpret_cast<hmm_model*>(&status);
  check_refused(status, part,
                [&](hmm_error* error) { return hmm_model_load(path, &model, error); });
  CHECK(model == nullptr);
}

}  // namespace

TEST_CASE("a saved model comes back the same, in either form") {
  const TemporaryFolder folder;
  const std::string path = folder.file("天气");
  const auto model = make<hmm_model>(hmm_model_load, kWeather);
  for (const hmm_format format : {HMM_FORMAT_BINARY, HMM_FORMAT_JSON}) {
    call(hmm_model_save, model.get(), path.c_str(), format);
    const auto loaded = make<hmm_model>(hmm_model_load, path.c_str());
    replace_file(path, "the model no longer needs its file");
    CHECK(info_of(loaded.get()).fingerprint == info_of(model.get()).fingerprint);
    CHECK(std::string(hmm_model_name(loaded.get(), HMM_STATE_NAMES, 2)) == "rainy");
  }
}

TEST_CASE("saving to memory reports the size, and a name survives in either form") {
  const auto plain = make<hmm_model>(hmm_model_load, kWeather);
  const auto named = make<hmm_model>(hmm_model_with_name, plain.get(), "天气-1", "Made \"up\".\n");
  CHECK(info_of(named.get()).fingerprint != info_of(plain.get()).fingerprint);
  for (const hmm_format format : {HMM_FORMAT_BINARY, HMM_FORMAT_JSON}) {
    size_t length = 0;
    check_refused(HMM_ERROR_BUFFER_TOO_SMALL, "needs", [&](hmm_error* error) {
      return hmm_model_save_memory(named.get(), format, nullptr, 0, &length, error);
    });
    std::string bytes(length + 1, '\0');
    call(hmm_model_save_memory, named.get(), format, &bytes[1], length, &length);
    const auto loaded = make<hmm_model>(hmm_model_load_memory, &bytes[1], length);  // Not aligned.
    CHECK(std::string(info_of(loaded.get()).name) == "天气-1");
    CHECK(std::string(info_of(loaded.get()).notice) == "Made \"up\".\n");
  }
}

TEST_CASE("a bad file is named, with its cause") {
  const TemporaryFolder folder;
  const std::string path = folder.file("model.hmm");
  check_not_loaded(HMM_ERROR_ARGUMENT, "path is NULL", nullptr);
  check_not_loaded(HMM_ERROR_IO, "model.hmm", path.c_str());

  call(hmm_model_save, make<hmm_model>(hmm_model_load, kWeather).get(), path.c_str(),
       HMM_FORMAT_BINARY);
  const std::string good(view(read_file(path, [](auto) { return 1 << 20; })));
  const auto check_with = [&](const std::string& bytes, hmm_status status,
                              const std::string& part) {
    replace_file(path, bytes);
    check_not_loaded(status, part, path.c_str());
  };
  check_with("", HMM_ERROR_FORMAT, "model.hmm: the file is empty");
  check_with(good.substr(0, 200), HMM_ERROR_FORMAT, "truncated");
  check_with(std::string(good).replace(200, 1, "x"), HMM_ERROR_FORMAT, "altered");
  check_with(std::string(good).replace(4, 1, ""), HMM_ERROR_FORMAT, "text mode");
  check_with(std::string(good).replace(8, 1, "\7"), HMM_ERROR_VERSION, "format version 7");
}

TEST_CASE("the embedded models pass the checks that opening them skips") {
  for (const hmm_model_kind kind : {HMM_KIND_SEGMENTER, HMM_KIND_TAGGER}) {
    const std::string_view bytes =
        kind == HMM_KIND_TAGGER ? embedded_tagger_bytes() : embedded_segmenter_bytes();
    hmm_model* opened = nullptr;
    REQUIRE(hmm_model_load_builtin(kind, &opened, nullptr) ==
            (bytes.empty() ? HMM_ERROR_UNSUPPORTED : HMM_OK));
    if (bytes.empty()) continue;
    const Owned<hmm_model> builtin(opened);
    const auto checked = make<hmm_model>(hmm_model_load_memory, bytes.data(), bytes.size());
    CHECK(info_of(checked.get()).fingerprint == info_of(builtin.get()).fingerprint);
    CHECK(info_of(builtin.get()).kind == kind);
    CHECK(std::string(info_of(builtin.get()).notice).find("CC BY-SA") != std::string::npos);
  }
}

TEST_CASE("structs from a newer header work unless a new option is set") {
  const auto model = make<hmm_model>(hmm_model_load, kWeather);
  struct {
    hmm_stream_options known;
    uint64_t newer;
  } options{{.size = sizeof options}, 0};
  hmm_stream* stream = nullptr;
  const auto create = [&](hmm_error* error) {
    return hmm_stream_create(model.get(), &options.known, &stream, error);
  };
  CHECK(create(nullptr) == HMM_OK);
  hmm_stream_free(stream);
  options.newer = 1;
  check_refused(HMM_ERROR_VERSION, "newer libhmm", create);
  options.known.size = 0;
  check_refused(HMM_ERROR_ARGUMENT, "set it to its sizeof", create);

  struct {
    hmm_model_info known;
    uint64_t newer;
  } info{{.size = sizeof info}, 7};
  call(hmm_model_get_info, model.get(), &info.known);
  CHECK(info.newer == 0);
  CHECK(info.known.size == sizeof info);
}
