// What scenarios hand out and take.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// At once if the player's record is here, and otherwise by mail.
void reward(SectorState& state, RecordId player, const Reward& due);
bool deliver(SectorState& state, RecordId to, const Reward& due);

// Of a player here, who has it. It goes to the taker if that is a living person with room, and
// otherwise into the sink.
void exact(SectorState& state, RecordId player, RecordId taker, const Stack& stack,
           const std::string& sink);

}  // namespace yonder::verbs
