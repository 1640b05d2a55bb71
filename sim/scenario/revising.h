// A troupe outlasts a change of content. Scripts name everything by name and id, so their Lua state
// holds nothing of the old world. A changed script is loaded into that same state: handlers that
// are waiting finish on the code that they began with, and all that begins later runs the new.
#pragma once

#include "sim/scenario/troupe.h"

namespace yonder::scenario {

// A carrier that still has old code after this long starts over.
constexpr Tick old_code_ticks = 600 * ticks_per_second;

// The troupe's state has the new world already. `before` are the topics of the old one.
void revise(Troupe& troupe, const Catalog<TopicDef>& before, const ScenarioDef& scenario);
// For one whose scenario is gone. Its record stays as it is.
void disband(Troupe& troupe);

void retire_old_code(Troupe& troupe);

}  // namespace yonder::scenario
