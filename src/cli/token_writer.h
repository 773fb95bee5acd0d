// Tokens as spaced text, JSON or CoNLL-U.
#pragma once

#include <hmm/hmm.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands.h"

namespace hmm::cli {

// The tokens of a stretch of a document.
struct TokenBlock {
  std::string_view text;
  std::span<const hmm_token> tokens;
  std::string_view terms;
  const float* confidences = nullptr;
  size_t offset = 0;    // Of the stretch in the document.
  size_t position = 0;  // Units before it.
};

class TokenWriter {
 public:
  // `tags` is empty if the tokens have none.
  TokenWriter(Output& out, const TextJob& job, std::vector<std::string> tags);

  void begin(std::string_view document);
  void write(const TokenBlock& block);
  void end();

  // In place of begin and end, for plain words: a block holds many documents, and their line feeds.
  void take_whole_lines();

 private:
  void write_text(const TokenBlock& block);
  void write_lines(const TokenBlock& block);
  void write_json(const TokenBlock& block);
  void write_conllu(const TokenBlock& block);
  void warn_if_invalid(const TokenBlock& block, const hmm_token& token);

  Output* out_;
  Format format_;
  bool writes_terms_;
  bool presegmented_;
  std::vector<std::string> tags_;
  bool universal_tags_;
  std::string_view document_;
  size_t documents_ = 0;
  size_t written_ = 0;  // Tokens of this document.
  bool warned_ = false;
  bool whole_lines_ = false;
};

}  // namespace hmm::cli
