// What a behaviour tree costs, against the same logic written by hand.
#pragma once

#include <string>

#include "tools/bench/measure.h"

namespace yonder::bench {

// `tree` is YAML. When it is empty, the tree is that of brain.yaml.
Report measure_brain(int rounds, const std::string& tree = "");

}  // namespace yonder::bench
