// Gathers what scenarios may hear of, in the order in which they hear it.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::scenario {

constexpr std::size_t max_world_news = 64;  // that a sector sends in one tick

// Blows, then words, then whatever was raised, deaths included, and then changes of target. Blows
// are left out unless somebody listens for them.
std::vector<Happening> gather_happenings(SectorState& state, bool with_blows);

}  // namespace yonder::scenario
