#pragma once

#include "train/specification.h"

struct hmm_builder {
  hmm::Specification specification;
};
