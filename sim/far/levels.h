// Experience, and the levels that follow from it.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// The player, who may be offline, gets a receipt unless nothing is gained. No level is ever lost.
void gain_experience(SectorState& state, RecordId player, std::int64_t amount,
                     const std::string& reason);
// What a death costs a player.
void pay_for_death(SectorState& state, const Death& death);

}  // namespace yonder::far
