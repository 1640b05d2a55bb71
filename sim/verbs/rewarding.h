// What scenarios hand out.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// At once if the player's record is here, and otherwise by mail.
void reward(SectorState& state, RecordId player, const Reward& due);
bool deliver(SectorState& state, RecordId to, const Reward& due);

}  // namespace yonder::verbs
