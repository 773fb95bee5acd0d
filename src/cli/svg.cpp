#include "cli/svg.h"

#include "base/error.h"
#include "base/utf8.h"
#include "cli/strings.h"

namespace hmm::cli {
namespace {

std::string xml_text(std::string_view text, size_t most_bytes) {
  std::string shown(most_bytes + 1, '\0');
  const bool whole = copy_printable_utf8(text, shown);
  std::string escaped;
  for (const std::string_view rest = shown.c_str(); const char& c : rest) {
    // XML has no U+FFFE and U+FFFF; U+FFFD takes their place.
    const std::string_view before = rest.substr(0, static_cast<size_t>(&c - rest.data()));
    if (before.ends_with("\xEF\xBF") && (c == '\xBE' || c == '\xBF')) {
      escaped += '\xBD';
    } else {
      escaped += c == '&' || c == '<' || c == '>' ? concat("&#", int{c}, ';') : std::string(1, c);
    }
  }
  return whole ? escaped : escaped + "…";
}

}  // namespace

std::string px(double value) { return fixed(value, 1); }

void Svg::text(double x, double y, std::string_view anchor, std::string_view words,
               size_t most_bytes) {
  elements_ += concat("<text x=\"", px(x), "\" y=\"", px(y), "\" text-anchor=\"", anchor, "\">",
                      xml_text(words, most_bytes), "</text>\n");
}

void Svg::stroke(const std::string& path, const std::string& paint, double width) {
  if (path.empty()) return;
  elements_ += concat("<path d=\"", path,
                      R"(" fill="none" stroke-linecap="round" stroke-linejoin="round" stroke=")",
                      paint, "\" stroke-width=\"", width, "\"/>\n");
}

void Svg::fill(const std::string& path, const std::string& paint) {
  elements_ += concat("<path d=\"", path, "\" fill=\"", paint, "\"/>\n");
}

std::string Svg::page(double width, double height) const {
  return concat(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width, R"(" height=")",
                height, R"(" viewBox="0 0 )", width, ' ', height,
                R"(" font-family="sans-serif" font-size="12">)", "\n",
                R"(<rect width="100%" height="100%" fill="white"/>)", "\n", elements_, "</svg>\n");
}

}  // namespace hmm::cli
