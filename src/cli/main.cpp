#include <exception>
#include <ios>
#include <new>
#include <string>
#include <vector>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <unicode/unistr.h>
#include <windows.h>
#endif

#include "cli/arguments.h"

namespace {

int run(const std::vector<std::string>& arguments) {
  std::ios::sync_with_stdio(false);
  hmm::cli::Output out;
  try {
    const int status = hmm::cli::run_command(arguments, out);
    out.flush();
    return status;
  } catch (const std::bad_alloc&) {
    hmm::cli::tell("out of memory");
  } catch (const std::exception& error) {
    hmm::cli::tell(error.what());
  }
  return 1;
}

}  // namespace

#ifdef _WIN32
int wmain(int count, wchar_t** given) {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) {
    icu::UnicodeString(given[index]).toUTF8String(arguments.emplace_back());
  }
  const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  const int status = run(arguments);
  SetConsoleOutputCP(code_page);
  return status;
}
#else
int main(int count, char** given) { return run({given + (count > 0 ? 1 : 0), given + count}); }
#endif
