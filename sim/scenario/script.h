// A scenario's script, and what it can do. Its verbs take effect only when its handler has
// returned, so one that fails has done nothing by halves.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/sandbox.h"
#include "sim/state/sector_state.h"

namespace yonder::scenario {

constexpr std::size_t max_effects = 32;  // of one handler's run
constexpr float max_radius_m = 500;

// A script that has been run once, and has returned its handlers.
struct Script {
  int handlers = 0;  // in Lua's registry
  // The limit's own clock, which each turn puts forward: turns are refused while it runs more than
  // a burst ahead of the calendar.
  GameTime turns_until;
};

// Each returns the error that stopped the script, if any.
std::optional<std::string> load(Sandbox& sandbox, const ScenarioDef& scenario, Script& script);
std::optional<std::string> run_damaged(Sandbox& sandbox, SectorState& state,
                                       const ScenarioDef& scenario, Script& script,
                                       const Damaged& event);

}  // namespace yonder::scenario
