// What a behaviour tree costs, against the same logic written by hand.
#pragma once

#include <cstdint>
#include <string>

#include "tools/bench/measure.h"

namespace yonder::bench {

struct BrainPlan {
  std::int64_t agents = 10'000;
  std::string tree;  // YAML; when it is empty, that of brain.yaml
};

Report measure_brain(int rounds, const BrainPlan& plan = {});

}  // namespace yonder::bench
