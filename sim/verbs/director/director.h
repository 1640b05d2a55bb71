// The director sees the whole sector, as no brain does. It paces the pressure on players, keeps
// their companions with them, sends rescuers, and passes on news.
#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_director_facts(graph::Vocabulary& vocabulary);

// After the tick's fights, and before scenarios take its events away.
void direct(SectorState& state);

}  // namespace yonder::verbs
