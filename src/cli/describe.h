// A general model for people to read.
#pragma once

#include <hmm/hmm.h>

#include "cli/output.h"

namespace hmm::cli {

// Tables of the chain and the emissions, cut to what fits a screen.
void print_parameters(const hmm_model* model, Output& out);

// The chain in Graphviz's language.
void print_dot(const hmm_model* model, Output& out);

}  // namespace hmm::cli
