#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_fighting(graph::Vocabulary& vocabulary);

// Sets those of the caller's faction within the radius, who can fight, on an enemy.
void rally(SectorState& state, const Body& caller, const Body& enemy, float radius_m);

// Lands the casts that are due, records who died of them, and settles who is still fighting.
void fight(SectorState& state);

}  // namespace yonder::verbs
