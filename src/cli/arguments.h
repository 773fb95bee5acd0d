// The command line's grammar and help.
#pragma once

#include <string>
#include <vector>

#include "cli/output.h"

namespace hmm::cli {

// Runs the command that `arguments` (UTF-8, without the program's name) ask for.
// Returns the exit status: 0, or 2 for a wrong command line.
int run_command(std::vector<std::string> arguments, Output& out);

}  // namespace hmm::cli
