// An SVG picture in the making. Lengths are in pixels.
#pragma once

#include <string>
#include <string_view>

namespace hmm::cli {

// A coordinate, as a path holds it.
std::string px(double value);

class Svg {
 public:
  // The words stay text whatever they hold, and are cut short at `most_bytes`.
  void text(double x, double y, std::string_view anchor, std::string_view words,
            size_t most_bytes = 60);
  void stroke(const std::string& path, const std::string& paint, double width);
  void fill(const std::string& path, const std::string& paint);

  // The whole file, on white.
  [[nodiscard]] std::string page(double width, double height) const;

 private:
  std::string elements_;
};

}  // namespace hmm::cli
