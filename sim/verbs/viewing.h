// Keeps each player who has a container open told of what it holds.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// In place of the one that the player had open.
void start_viewing(SectorState& state, RecordId player, RecordId container);
void look_after_viewings(SectorState& state);

}  // namespace yonder::verbs
