// The actions that move items. They act on records, so they are the same near and far.
#pragma once

#include "sim/society/task_definitions.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

// Of each of the action's goods, as many as the giver has, the taker has room for and the buyer can
// pay for. That may be none.
void move_goods(SectorState& state, RecordId person, const Action& action);

}  // namespace yonder::far
