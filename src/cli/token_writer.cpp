#include "cli/token_writer.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "base/fields.h"
#include "base/utf8.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

constexpr std::array<std::string_view, 7> kKindNames{"word",        "letters", "number", "emoji",
                                                     "punctuation", "blank",   "invalid"};

std::string_view text_of(const TokenBlock& block, const hmm_token& token) {
  return {block.text.data() + token.start, token.end - token.start};
}

std::string_view term_of(const TokenBlock& block, const hmm_token& token) {
  if (token.term_length == 0) return text_of(block, token);
  return block.terms.substr(token.term_start, token.term_length);
}

std::string confidence_of(const TokenBlock& block, const hmm_token& token) {
  return fixed(block.confidences[&token - block.tokens.data()], 3);
}

bool is_universal(const std::string& tag) {
  return is_one_of(tag, {"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART",
                         "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"});
}

}  // namespace

TokenWriter::TokenWriter(Output& out, const TextJob& job, std::vector<std::string> tags)
    : out_(&out),
      format_(job.format),
      writes_terms_(job.simplify),
      presegmented_(job.presegmented),
      tags_(std::move(tags)),
      universal_tags_(std::ranges::all_of(tags_, is_universal)) {}

void TokenWriter::begin(std::string_view document) {
  document_ = document;
  ++documents_;
  written_ = 0;
  if (format_ == Format::kJson) *out_ << '[';
}

void TokenWriter::write(const TokenBlock& block) {
  if (format_ == Format::kText) whole_lines_ ? write_lines(block) : write_text(block);
  if (format_ == Format::kJson) write_json(block);
  if (format_ == Format::kConllu) write_conllu(block);
}

void TokenWriter::end() {
  if (format_ == Format::kJson) *out_ << ']';
  // CoNLL-U has no empty sentences.
  if (format_ != Format::kConllu || written_ > 0) *out_ << '\n';
}

void TokenWriter::write_text(const TokenBlock& block) {
  for (const hmm_token& token : block.tokens) {
    if (token.kind == HMM_TOKEN_BLANK) continue;
    if (token.kind == HMM_TOKEN_INVALID) warn_if_invalid(block, token);
    if (written_++ > 0) *out_ << ' ';
    *out_ << (writes_terms_ ? term_of(block, token) : text_of(block, token));
    if (token.tag == HMM_NO_TAG) continue;
    *out_ << '/' << tags_[static_cast<size_t>(token.tag)];
    if (block.confidences != nullptr) *out_ << ':' << confidence_of(block, token);
  }
}

void TokenWriter::take_whole_lines() {
  whole_lines_ = true;
  documents_ = 1;
}

void TokenWriter::write_lines(const TokenBlock& block) {
  // Copying a fixed size takes one instruction, and covers nearly every word.
  constexpr size_t kShort = 16;
  const std::string_view text = block.text;
  out_->append(text.size() + block.tokens.size() + kShort, [this, &block, text](char* const room) {
    char* next = room;
    size_t gap = written_;
    for (const hmm_token& token : block.tokens) {
      const size_t start = token.start;
      const size_t length = token.end - start;
      if (token.kind == HMM_TOKEN_INVALID) warn_if_invalid(block, token);
      if (token.kind != HMM_TOKEN_BLANK) {
        *next = ' ';
        next += std::exchange(gap, 1);
        if (length <= kShort && start + kShort <= text.size()) {
          std::memcpy(next, &text[start], kShort);
        } else {
          std::memcpy(next, &text[start], length);
        }
        next += length;
      } else if (text[start + length - 1] == '\n') {
        *next++ = '\n';
        gap = 0;
        ++documents_;
      }
    }
    written_ = gap;
    return static_cast<size_t>(next - room);
  });
}

void TokenWriter::write_json(const TokenBlock& block) {
  Output& out = *out_;
  for (const hmm_token& token : block.tokens) {
    if (token.kind == HMM_TOKEN_INVALID) warn_if_invalid(block, token);
    out << (written_++ > 0 ? R"(,{"text":)" : R"({"text":)");
    out.json_string(text_of(block, token));
    if (!presegmented_) (out << R"(,"term":)").json_string(term_of(block, token));
    out << R"(,"start":)" << block.offset + token.start << R"(,"end":)" << block.offset + token.end
        << R"(,"position":)" << block.position + token.position;
    if (!presegmented_) out << R"(,"kind":")" << kKindNames.at(token.kind) << '"';
    if (token.tag != HMM_NO_TAG) {
      (out << R"(,"tag":)").json_string(tags_[static_cast<size_t>(token.tag)]);
      if (block.confidences != nullptr) out << R"(,"confidence":)" << confidence_of(block, token);
    }
    out << '}';
  }
}

void TokenWriter::write_conllu(const TokenBlock& block) {
  Output& out = *out_;
  for (const hmm_token& token : block.tokens) {
    if (token.kind == HMM_TOKEN_INVALID) warn_if_invalid(block, token);
    if (token.tag == HMM_NO_TAG || token.kind == HMM_TOKEN_INVALID) continue;
    if (written_++ == 0) {
      out << "# sent_id = " << documents_ << "\n# text = " << join(split_at_blanks(document_), " ")
          << '\n';
    }
    const std::string& tag = tags_[static_cast<size_t>(token.tag)];
    const size_t end = block.offset + token.end;
    const std::string_view after = document_.substr(end, 4);
    std::vector<std::string> notes;
    if (block.confidences != nullptr) notes.push_back("Confidence=" + confidence_of(block, token));
    if (!after.empty() && trim_blanks(after).data() == after.data())
      notes.emplace_back("SpaceAfter=No");
    out << written_ << '\t' << join(split_at_blanks(text_of(block, token)), " ") << "\t_\t"
        << (universal_tags_ ? tag + "\t_" : "_\t" + tag) << "\t_\t_\t_\t_\t"
        << (notes.empty() ? "_" : join(notes, "|")) << '\n';
  }
}

void TokenWriter::warn_if_invalid(const TokenBlock& block, const hmm_token& token) {
  if (warned_ || find_invalid_utf8(text_of(block, token)) == std::string_view::npos) return;
  warned_ = true;
  tell(concat("line ", documents_, " has bytes that are not UTF-8; for text in another encoding, ",
              "give --encoding (such as GB18030, Big5 or UTF-16)"));
}

}  // namespace hmm::cli
