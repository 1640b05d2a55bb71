#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_moving(graph::Vocabulary& vocabulary);

// Moves every body by one tick, and takes travellers through the portals that they reach.
void move(SectorState& state);

}  // namespace yonder::verbs
