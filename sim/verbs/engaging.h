// Starting fights, choosing whom to fight, and giving up.
#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_engaging(graph::Vocabulary& vocabulary);

// Armed members of the caller's faction within the radius turn on the enemy.
void rally(SectorState& state, const Body& caller, const Body& enemy, float radius_m);

// Turns this tick's strikes into threat, and works out who is still in a fight.
void settle_fights(SectorState& state);

}  // namespace yonder::verbs
