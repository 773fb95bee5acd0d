// A folder that lasts for one test.
#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace hmm::test {

class TemporaryFolder {
 public:
  TemporaryFolder()
      : path_(std::filesystem::temp_directory_path() /
              ("hmm-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // The UTF-8 path of a file in it.
  [[nodiscard]] std::string file(const std::string& name) const {
    return path_.string() + "/" + name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace hmm::test
