// The one exception that libhmm throws; the C API turns it into a status and a message.
#pragma once

#include <hmm/hmm.h>

#include <concepts>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hmm {

class Error : public std::runtime_error {
 public:
  Error(hmm_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  [[nodiscard]] hmm_status status() const noexcept { return status_; }

 private:
  hmm_status status_;
};

// Numbers are written without the locale; reals with up to 10 significant digits.
void append(std::string& text, double part);
inline void append(std::string& text, std::string_view part) { text += part; }
inline void append(std::string& text, char part) { text += part; }
template <std::integral Integer>
void append(std::string& text, Integer part) {
  text += std::to_string(part);
}

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (append(text, parts), ...);
  return text;
}

// A user's text for a message: in quotes, and cut if it is long.
std::string quote(std::string_view text);

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(hmm_status status, const Parts&... parts) {
  throw Error(status, concat(parts...));
}

// Puts `place` ahead of the message of a failure in `body`.
template <class Body>
auto at(std::string_view place, const Body& body) {
  try {
    return body();
  } catch (const Error& error) {
    fail(error.status(), place, ": ", error.what());
  }
}

}  // namespace hmm
