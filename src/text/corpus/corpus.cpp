#include "text/corpus/corpus.h"

#include "text/corpus/builder.h"

namespace hmm {
namespace {

void parse_spaced(Lines lines, CorpusBuilder& builder) {
  for (std::string_view text; lines.next(text);) {
    for (const std::string_view word : split_at_blanks(text)) {
      builder.add_word(lines, word, {});
    }
    builder.end_sentence();
  }
}

void parse_raw(Lines lines, CorpusSource& source) {
  if (looks_like_conllu(lines)) {
    fail(HMM_ERROR_DATA, source.name, " is CoNLL-U, but unlabelled text has a sentence a line");
  }
  for (std::string_view text; lines.next(text);) {
    const std::string_view line = trim_blanks(text);
    if (!line.empty()) source.sentences.push_back({std::string(line), {}, lines.number()});
  }
}

bool is_quoted(std::string_view field) {
  return field.size() > 2 && field.starts_with('"') && field.ends_with('"');
}

// A word that holds spaces is followed by a tab.
void parse_tag_dictionary(Lines lines, CorpusBuilder& builder, CorpusSource& source) {
  for (std::string_view text; lines.next(text);) {
    const std::string_view line = trim_blanks(text);
    if (line.empty()) continue;
    const size_t tab = line.find('\t');
    const std::string_view word =
        tab == std::string_view::npos ? split_at_blanks(line)[0] : trim_blanks(line.substr(0, tab));
    const std::vector<std::string_view> tags = split_at_blanks(line.substr(word.size()));
    if (tags.empty()) lines.refuse("expected a word and its tags, but ", quote(word), " has none");
    if (is_quoted(tags[0])) lines.refuse("the tags are in quotes; save the file without them");
    if (is_whole_number(tags[0]) && !is_whole_number(tags.back())) {
      lines.refuse(quote(tags[0]), " looks like a frequency; expected a word and its tags");
    }
    TagDictionaryEntry entry{std::string(word), {}};
    for (const std::string_view tag : tags) entry.tags.push_back(builder.tag_index(tag));
    source.tag_dictionary.push_back(std::move(entry));
  }
}

}  // namespace

CorpusSource read_corpus(std::string_view bytes, std::string_view name,
                         const CorpusOptions& options) {
  const Lines lines(bytes, name);
  CorpusSource source;
  source.name = name;
  source.auxiliary = options.auxiliary;
  source.format =
      options.format == CorpusFormat::kAuto ? detect_format(lines, name) : options.format;
  CorpusBuilder builder(source);
  switch (source.format) {
    case CorpusFormat::kConllu: parse_conllu(lines, options.tag_column, builder); break;
    case CorpusFormat::kTagged: parse_tagged(lines, builder); break;
    case CorpusFormat::kRaw: parse_raw(lines, source); break;
    case CorpusFormat::kTagDictionary: parse_tag_dictionary(lines, builder, source); break;
    default: parse_spaced(lines, builder);
  }
  return source;
}

TextFile read_text_file(std::string_view bytes, std::string_view name) {
  TextFile file{std::string(name), {}};
  file.bytes.reserve(bytes.size() + 1);
  Lines lines(bytes, name);
  for (std::string_view text; lines.next(text);) file.bytes.append(text) += '\n';
  return file;
}

}  // namespace hmm
