#include "format/envelope.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/hash.h"

namespace hmm {
namespace {

// The high bit, the line ends and ^Z show a file that was mangled as text.
constexpr std::string_view kMagic = "\x89HMM\r\n\x1A\n";

struct Envelope {
  std::array<char, kMagic.size()> magic;
  uint32_t format_version;
  Content content;
  uint64_t archive_length;
  uint64_t checksum;  // XXH3 of the archive
  std::array<uint64_t, 4> zeros;
};
static_assert(sizeof(Envelope) == kEnvelopeSize);

Envelope envelope_of(std::string_view bytes) {
  std::array<char, sizeof(Envelope)> first{};
  bytes.copy(first.data(), first.size());
  return std::bit_cast<Envelope>(first);
}

std::string_view describe(Content content) {
  return content == Content::kModel ? "a model" : "training statistics";
}

}  // namespace

bool has_magic(std::string_view bytes) {
  // Up to the line ends, so that a mangled file is still known for what it was.
  return !bytes.empty() && kMagic.starts_with(bytes.substr(0, 4));
}

void seal(Bytes& bytes, Content content) {
  const std::string_view archive = view(bytes).substr(kEnvelopeSize);
  Envelope envelope{{}, kFormatVersion, content, archive.size(), hash_bytes(archive), {}};
  kMagic.copy(envelope.magic.data(), kMagic.size());
  std::memcpy(bytes.data(), &envelope, sizeof envelope);
}

uint64_t checksum_of(std::string_view bytes) { return envelope_of(bytes).checksum; }

InputArchive open_envelope(std::string_view bytes, std::shared_ptr<const void> owner,
                           Content content) {
  if (!has_magic(bytes)) fail(HMM_ERROR_FORMAT, "the file does not hold ", describe(content));
  if (bytes.size() < kEnvelopeSize) fail(HMM_ERROR_FORMAT, "the file is truncated in its header");
  if (!bytes.starts_with(kMagic)) {
    fail(HMM_ERROR_FORMAT, "the file was altered, as by a copy in text mode; copy it as binary");
  }
  const Envelope envelope = envelope_of(bytes);
  if (envelope.format_version > kFormatVersion) {
    fail(HMM_ERROR_VERSION, "the file has format version ", envelope.format_version,
         " and this libhmm reads up to ", kFormatVersion, "; upgrade to read it");
  }
  if (envelope.content != content) {
    fail(HMM_ERROR_FORMAT, "the file does not hold ", describe(content));
  }
  const std::string_view archive = bytes.substr(kEnvelopeSize);
  if (archive.size() < envelope.archive_length) {
    fail(HMM_ERROR_FORMAT, "the file is truncated: ", envelope.archive_length - archive.size(),
         " bytes are missing; copy it again");
  }
  InputArchive opened(archive, std::move(owner));
  if (envelope.format_version == 0 || envelope.zeros != decltype(envelope.zeros){} ||
      archive.size() != envelope.archive_length ||
      (!opened.trusted() && hash_bytes(archive) != envelope.checksum)) {
    fail(HMM_ERROR_FORMAT, "the file was altered: its checksum does not match; copy it again");
  }
  return opened;
}

}  // namespace hmm
