// A scenario's script, once it has run and returned its handlers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/sandbox.h"
#include "sim/state/world.h"

namespace yonder::scenario {

struct Script {
  std::vector<Kept> handlers;  // by topic
  Kept parameters;
  Kept idle_coroutine;  // most handlers never wait, and share this one
};

// Returns the error that stopped the script, if any.
std::optional<std::string> load(Sandbox& sandbox, const World& world, const ScenarioDef& scenario,
                                Script& script);

}  // namespace yonder::scenario
