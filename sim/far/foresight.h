#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// In a large world a person's turn is mostly waiting for memory. Called once for each turn, this
// fetches what the coming ones will read, one link of each chain of pointers at a time.
void fetch_for_coming_turns(const SectorState& state);

}  // namespace yonder::far
