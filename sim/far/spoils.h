// What a death leaves, and who gains by it.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// In the tick of the death, so that both are committed together.
void share_spoils(SectorState& state, const Death& death,
                  std::span<const Contribution> contributions);

// Makes the corpse last for ever, and leaves an empty one if the death left none.
RecordId keep_corpse(SectorState& state, const Death& death);

}  // namespace yonder::far
