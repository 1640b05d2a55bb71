// How a fight spreads to friends: by calls, through linked packs, and to minions.
#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_rallying(graph::Vocabulary& vocabulary);

// Brings in those who have heard a call, and the minions of those who fight.
void bring_in_allies(SectorState& state);

// Each linked pack shares its enemies, or follows a member that has just evaded.
void hold_packs_together(SectorState& state);

}  // namespace yonder::verbs
