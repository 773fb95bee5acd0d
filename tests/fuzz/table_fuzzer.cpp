// The program's tables, and the plot of what was read; the first byte chooses the options.
#include "cli/dataset.h"
#include "cli/plot.h"
#include "fuzz/fuzzing.h"

using namespace hmm;
using namespace hmm::fuzz;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0) return -1;
  const unsigned choice = data[0];
  cli::DataOptions options{.path = "input",
                           .layout = static_cast<cli::Layout>(choice / 2 % 3),
                           .decimal = static_cast<cli::DecimalMark>(choice / 6 % 3),
                           .empty_rows = static_cast<cli::EmptyRows>(choice / 18 % 3)};
  if (choice / 54 % 2 == 1) options.columns = {"x"};
  options.characters = choice >= 216;
  cli::IsSymbol is_symbol;
  if (choice / 108 == 1) is_symbol = [](std::string_view cell) { return cell == "a"; };
  try {
    const cli::Dataset read = cli::parse_dataset(as_text(data + 1, size - 1), options,
                                                 {.symbols = choice % 2 == 0}, is_symbol);
    require(read.offsets.back() == read.steps());
    require(read.symbols.codes.size() + read.values.size() == read.steps() * read.features);
    cli::draw_svg({&read,
                   {"state"},
                   std::vector<int32_t>(read.steps()),
                   std::vector<double>(read.steps(), 1)});
  } catch (const Error& error) {
    require(error.status() == HMM_ERROR_DATA);
  }
  return 0;
}
