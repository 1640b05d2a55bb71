// Using skills.
#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_fighting(graph::Vocabulary& vocabulary);

// Lands what is due, and kills those whom it leaves with no health.
void fight(SectorState& state);

}  // namespace yonder::verbs
