// Buffers, batches, fingerprints and bad arguments.
#include <doctest/doctest.h>

#include <array>
#include <set>

#include "capi/handles.h"
#include "segmenter/fixtures.h"
#include "support/allocations.h"
#include "support/errors.h"

namespace hmm::test {
namespace {

struct Call {
  TestSegmenter segmenter{random_model(), "天地\n山 A\t\n水火山\tforce\n"};
  hmm_text_options options{.size = sizeof options};
  hmm_text_result result{.size = sizeof result};
  std::vector<hmm_token> tokens = std::vector<hmm_token>(100);
  std::string terms = std::string(100, 0);
  hmm_workspace* workspace = nullptr;

  hmm_status operator()(std::string_view text, hmm_error* error = nullptr) {
    return hmm_segment(segmenter.get(), text.data(), text.size(), &options, tokens.data(),
                       tokens.size(), terms.data(), terms.size(), &result, workspace, error);
  }
};

TEST_CASE("too small a buffer reports both sizes, and those are enough") {
  Call call;
  const auto run = [&](hmm_error* error) { return call("AB CD，", error); };
  call.tokens.resize(1);
  call.terms.resize(1);
  check_refused(HMM_ERROR_BUFFER_TOO_SMALL, "token buffer holds 1 but needs 4", run);
  CHECK(call.result.term_units == 5);
  call.tokens.resize(call.result.tokens);
  check_refused(HMM_ERROR_BUFFER_TOO_SMALL, "term buffer holds 1 but needs 5", run);
  call.terms.resize(call.result.term_units);
  CHECK(run(nullptr) == HMM_OK);
  CHECK(call.terms == "abcd,");
  CHECK(call.tokens[0].tag == HMM_NO_TAG);
}

TEST_CASE("terms may be declined, and an empty text succeeds") {
  Call call;
  CHECK(hmm_segment(call.segmenter.get(), "AB", 2, nullptr, call.tokens.data(), 1, nullptr,
                    HMM_NO_TERMS, &call.result, nullptr, nullptr) == HMM_OK);
  CHECK((call.result.tokens == 1 && call.tokens[0].term_length == 0));
  CHECK(call({}) == HMM_OK);
  CHECK(call.result.tokens == 0);
}

TEST_CASE("bad arguments are refused by name") {
  Call call;
  const auto run = [&](hmm_error* error) { return call("山", error); };
  check_refused(HMM_ERROR_LIMIT, "code units of text", [&](hmm_error* error) {
    return hmm_segment(call.segmenter.get(), "", size_t{HMM_MAX_TEXT_LENGTH} + 1, nullptr, nullptr,
                       0, nullptr, 0, &call.result, nullptr, error);
  });
  check_refused(HMM_ERROR_ARGUMENT, "text is NULL", [&](hmm_error* error) {
    return hmm_segment(call.segmenter.get(), nullptr, 1, nullptr, nullptr, 0, nullptr, 0,
                       &call.result, nullptr, error);
  });
  call.options.flags = 64;
  check_refused(HMM_ERROR_ARGUMENT, "flags", run);
  call.options.encoding = 2;
  check_refused(HMM_ERROR_ARGUMENT, "encoding", run);
  call.options.mode = 4;
  check_refused(HMM_ERROR_ARGUMENT, "mode", run);
}

TEST_CASE("each text of a batch has its own offsets and positions") {
  Call call;
  const std::array<uint64_t, 4> offsets{0, 4, 4, 7};
  std::array<uint64_t, 4> token_offsets{};
  call.options.mode = HMM_MODE_UNITS;
  const auto run = [&](hmm_error* error) {
    return hmm_segment_batch(call.segmenter.get(), "a BCD e", offsets.data(), 3, &call.options,
                             call.tokens.data(), 100, token_offsets.data(), call.terms.data(), 100,
                             &call.result, nullptr, error);
  };
  REQUIRE(run(nullptr) == HMM_OK);
  CHECK(token_offsets == std::array<uint64_t, 4>{0, 2, 2, 4});
  CHECK((call.tokens[3].start == 2 && call.tokens[3].position == 1));
  CHECK(call.terms.substr(call.tokens[2].term_start, call.tokens[2].term_length) == "d");
  call.options.flags = HMM_TEXT_CONTINUES;
  check_refused(HMM_ERROR_ARGUMENT, "not for batches", run);
}

TEST_CASE("a stream gives up a line as soon as it ends") {
  Call call;
  call.options.flags = HMM_TEXT_CONTINUES;
  REQUIRE(call("天地\n") == HMM_OK);
  CHECK(call.result.consumed == 7);
  REQUIRE(call("天地。山水火") == HMM_OK);
  CHECK((call.result.consumed == 9 && call.result.positions == 2));
}

TEST_CASE("a warm call allocates nothing") {
  Call call;
  REQUIRE(hmm_workspace_create(&call.workspace, nullptr) == HMM_OK);
  Random random(1);
  const std::string text = random_text(random, 5000, true) + random_han(random, 9000);
  call.tokens.resize(text.size());
  call.terms.resize(2 * text.size());
  for (const hmm_mode mode : {HMM_MODE_WORDS, HMM_MODE_UNITS, HMM_MODE_INDEX, HMM_MODE_QUERY}) {
    call.options.mode = mode;
    REQUIRE(call(text) == HMM_OK);
    CHECK(allocations_in([&] { call(text); }) == 0);
  }
  hmm_workspace_free(call.workspace);
}

TEST_CASE("memory does not grow with the text") {
  Call call;
  const auto bytes_for = [&](const std::string& text) {
    const size_t before = allocated_bytes();
    call(text);
    return allocated_bytes() - before;
  };
  for (const char* piece : {"天", "0f", "天地，"}) {
    CHECK(bytes_for(repeat(piece, 2'000'000)) < 1'000'000);
  }
}

TEST_CASE("a fingerprint changes with whatever changes the tokens") {
  const hmm_model other{
      {.segmenter = std::make_shared<SegmenterModel>(compile_segmenter(random_weights(9, 50)))}};
  std::set<uint64_t> of_index{TestSegmenter(&other).fingerprint(HMM_MODE_INDEX)};
  std::set<uint64_t> of_units{TestSegmenter(&other).fingerprint(HMM_MODE_UNITS)};
  const std::array dictionaries{"",
                                "天地山",
                                "天地水",
                                "天地山 9",
                                "天地山 n",
                                "天地山\tforce",
                                "天地山\tsplit",
                                "天地山\tsplit=天 地山",
                                "天地山\tsplit=天地 山"};
  for (const char* words : dictionaries) {
    const TestSegmenter segmenter(random_model(), words);
    of_index.insert(segmenter.fingerprint(HMM_MODE_INDEX));
    of_units.insert(segmenter.fingerprint(HMM_MODE_UNITS));
  }
  CHECK(of_index.size() == dictionaries.size() + 1);
  CHECK(of_units.size() == 1);

  const TestSegmenter segmenter(random_model(), "天地 n\n山水 v\n");
  const uint64_t plain = segmenter.fingerprint(HMM_MODE_INDEX);
  CHECK(plain != segmenter.fingerprint(HMM_MODE_QUERY));
  CHECK(plain != segmenter.fingerprint(HMM_MODE_INDEX, HMM_TEXT_SIMPLIFY));
  CHECK(plain != segmenter.fingerprint(HMM_MODE_INDEX, HMM_TEXT_OMIT_CHARACTERS));
  CHECK(plain != segmenter.fingerprint(HMM_MODE_INDEX, HMM_TEXT_PAIRS));
  CHECK(plain == segmenter.fingerprint(HMM_MODE_INDEX, HMM_TEXT_CONTINUES));
  CHECK(plain ==
        TestSegmenter(random_model(), "\uFEFF山水\tv\r\n\r\n天地 n").fingerprint(HMM_MODE_INDEX));
}

}  // namespace
}  // namespace hmm::test
