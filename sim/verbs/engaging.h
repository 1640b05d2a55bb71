// Starting fights, choosing whom to fight, and giving up.
#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/mind.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_engaging(graph::Vocabulary& vocabulary);

// Of those that it has noticed and still sees. Null when there is none.
const Percept* nearest_enemy(const Mind& mind);

// Starts an evade, whatever the body is doing or suffering.
void give_up(SectorState& state, Body& body);

// Armed friends of the caller, in sight of it and within the radius, turn on the enemy.
void rally(SectorState& state, const Body& caller, const Body& enemy, float radius_m);

// Turns this tick's strikes into threat, and works out who is still in a fight.
void settle_fights(SectorState& state);

}  // namespace yonder::verbs
