// Pressure builds up in waves until some player's stress peaks, and is then lifted for a while.
#pragma once

#include <string>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// In the order of Pressure.
std::vector<std::string> pressure_names();

// Null for a sector that has none.
const PacingDef* pacing_of(const Moment& now);
// The living players who are in its places, and off safe ground.
bool is_paced(const Moment& now, Spaces& spaces, const PacingDef& rules, const Body& body);

void pace(SectorState& state);

}  // namespace yonder::verbs
