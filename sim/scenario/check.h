#pragma once

#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder::scenario {

struct Problem {
  int line = 0;  // in the script
  std::string message;
};

// Loads the script in the sandbox, as a sector would, and says what is wrong with it. The world's
// topics must be loaded already.
std::vector<Problem> check(const World& world, const ScenarioDef& scenario);
std::vector<Problem> check(const CommandDef& command);

}  // namespace yonder::scenario
