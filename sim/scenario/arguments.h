// The arguments of a command that content defines, as a player sent them.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::scenario {

// Checks each against its parameter and the world, and adds the defaults of those left out.
Answer complete_arguments(const SectorState& state, const Body& player, const CommandDef& command,
                          std::vector<NamedDatum>& arguments);

}  // namespace yonder::scenario
