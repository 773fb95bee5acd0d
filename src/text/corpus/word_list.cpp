#include "text/corpus/word_list.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>

#include "base/encoding.h"
#include "base/fields.h"
#include "base/lines.h"

namespace hmm {
namespace {

bool starts_as_number(std::string_view field) { return field.find_first_of("0123456789+-") == 0; }

bool is_tag(std::string_view field) {
  return std::ranges::all_of(field, [](char byte) { return byte > ' ' && byte <= '~'; });
}

double read_frequency(std::string_view field, const Lines& lines) {
  uint64_t frequency = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), frequency);
  if (error != std::errc() || end != field.data() + field.size()) {
    lines.refuse("the frequency ", quote(field), " is not a whole number from 0 to ", UINT64_MAX);
  }
  return static_cast<double>(frequency);
}

// Fields end at tabs if the line has any, so that a word may hold a space.
std::vector<std::string_view> entry_fields(std::string_view line) {
  if (line.find('\t') == std::string_view::npos) return split_at_blanks(line);
  std::vector<std::string_view> fields = split_at('\t', line);
  std::ranges::transform(fields, fields.begin(), trim_blanks);
  std::erase(fields, std::string_view());
  return fields;
}

WordListEntry read_entry(std::span<const std::string_view> fields, const Lines& lines) {
  WordListEntry entry;
  entry.word = fields[0];
  size_t next = 1;
  if (next < fields.size() && starts_as_number(fields[next])) {
    entry.frequency = read_frequency(fields[next++], lines);
  }
  if (next < fields.size() && is_tag(fields[next])) entry.tag = fields[next++];
  if (next < fields.size()) {
    lines.refuse("expected `word [frequency] [tag]`, but ", quote(fields[next]), " follows ",
                 quote(fields[next - 1]));
  }
  return entry;
}

char32_t read_character(std::string_view field, const Lines& lines) {
  size_t length = 0;
  const char32_t character = next_char(field, length);
  if (length != field.size()) lines.refuse(quote(field), " is more than one character");
  return character;
}

}  // namespace

std::vector<WordListEntry> read_word_list(const TextFile& file) {
  std::vector<WordListEntry> entries;
  Lines lines(file.bytes, file.name);
  for (std::string_view line; lines.next(line);) {
    const std::vector<std::string_view> fields = entry_fields(trim_blanks(line));
    if (!fields.empty() && fields[0] != "#") entries.push_back(read_entry(fields, lines));
  }
  return entries;
}

CharacterMap read_character_maps(std::span<const TextFile> files) {
  std::map<char32_t, char32_t> targets;
  // Chains stay short: each step on the way is made to skip the next.
  const auto final_target = [&](char32_t character) {
    for (auto step = targets.find(character); step != targets.end();) {
      const auto next = targets.find(step->second);
      if (next == targets.end() || next->second == next->first) return step->second;
      step->second = next->second;
      step = next;
    }
    return character;
  };
  for (const TextFile& file : files) {
    bool is_empty = true;
    Lines lines(file.bytes, file.name);
    for (std::string_view line; lines.next(line);) {
      const std::vector<std::string_view> fields = split_at_blanks(line);
      if (fields.empty() || fields[0].starts_with('#')) continue;
      if (fields.size() < 2) lines.refuse("expected a character, a blank and its simplified form");
      const char32_t source = read_character(fields[0], lines);
      targets.emplace(source, final_target(read_character(fields[1], lines)));
      is_empty = false;
    }
    if (is_empty) fail(HMM_ERROR_DATA, file.name, " maps no character");
  }
  CharacterMap map;
  for (const auto& [source, target] : targets) {
    if (source != target) map.emplace_back(source, final_target(source));
  }
  return map;
}

char32_t map_character(const CharacterMap& map, char32_t character) {
  const auto entry = std::ranges::lower_bound(map, character, {}, &CharacterMap::value_type::first);
  return entry != map.end() && entry->first == character ? entry->second : character;
}

}  // namespace hmm
