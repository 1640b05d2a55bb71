// A player in danger gets one rescuer: of their own and their party's companions, whoever can be
// there soonest. Its brain is interrupted with the world's rescue graph.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// Also tells each companion how its ward is.
void look_after_rescues(SectorState& state);

}  // namespace yonder::verbs
