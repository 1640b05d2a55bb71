#pragma once

#include "sim/state/sector_state.h"

namespace yonder::brain {

// Runs the graph of each squad and body whose turn it is, and then tries the intents that they
// wrote. An intent that needs a path waits for a later tick once this tick's budget is spent.
void decide(SectorState& state);

}  // namespace yonder::brain
