#include "format/envelope.h"
#include "support/allocations.h"
#include "support/errors.h"

using namespace hmm;
using namespace hmm::test;

namespace {

struct Leaf {
  int16_t value = 0;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & value;
  }
};

struct Sample {
  bool flag = false;
  std::vector<std::string> names;
  std::vector<double> reals;
  Table<uint32_t> table;
  std::shared_ptr<const Leaf> present;
  std::shared_ptr<const Leaf> absent;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & flag & names & reals & table & present & absent;
  }
};

struct NewerLeaf : Leaf {};

Bytes sample_file() {
  return save_binary(Sample{true,
                            {"a", "中"},
                            {0.1, -0.0},
                            Table(AlignedVector<uint32_t>{7, 8}),
                            std::make_shared<const Leaf>(Leaf{-2}),
                            nullptr},
                     Content::kModel);
}

Sample load(std::string_view bytes) {
  Sample sample;
  load_binary(bytes, Content::kModel, sample);
  return sample;
}

}  // namespace

BOOST_CLASS_VERSION(NewerLeaf, 1)

TEST_CASE("every kind of field comes back, and a table outlives the bytes") {
  const Sample sample = load(view(sample_file()));
  CHECK(sample.flag);
  CHECK(sample.names == std::vector<std::string>{"a", "中"});
  CHECK(sample.reals == std::vector<double>{0.1, -0.0});
  CHECK(std::vector(sample.table.begin(), sample.table.end()) == std::vector<uint32_t>{7, 8});
  CHECK(reinterpret_cast<uintptr_t>(sample.table.data()) % kAlignment == 0);
  CHECK(sample.present->value == -2);
  CHECK(sample.absent == nullptr);
}

TEST_CASE("fields are little-endian and of fixed width") {
  const Bytes file = save_binary(Leaf{0x0102}, Content::kModel);
  CHECK(view(file).substr(kEnvelopeSize) == std::string_view("\0\0\0\0\x02\x01", 6));
}

TEST_CASE("every truncation and every flipped bit is refused") {
  const Bytes file = sample_file();
  for (size_t length = 1; length < file.size(); ++length) {
    check_fails(HMM_ERROR_FORMAT, "truncated", [&] { load(view(file).substr(0, length)); });
  }
  for (size_t bit = 0; bit < file.size() * 8; ++bit) {
    Bytes altered = file;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ (1 << bit % 8));
    CHECK_THROWS_AS(load(view(altered)), Error);
  }
}

TEST_CASE("a wrong length under a right checksum allocates little") {
  Bytes file = sample_file();
  constexpr size_t kNameCount = kEnvelopeSize + 5;
  file[kNameCount + 3] = 0x7F;
  seal(file, Content::kModel);
  const size_t before = allocated_bytes();
  check_fails(HMM_ERROR_FORMAT, "runs past its end", [&] { load(view(file)); });
  CHECK(allocated_bytes() - before < 10000);
}

TEST_CASE("a newer file or class asks for an upgrade") {
  Bytes file = sample_file();
  file[8] = 2;
  check_fails(HMM_ERROR_VERSION, "format version 2", [&] { load(view(file)); });
  Leaf leaf;
  check_fails(HMM_ERROR_VERSION, "newer libhmm", [&] {
    load_binary(view(save_binary(NewerLeaf{}, Content::kModel)), Content::kModel, leaf);
  });
}
