// What a brain does with its senses: turning to look, following leads, and picking by selector.
#pragma once

#include "sim/graph/vocabulary.h"
#include "sim/state/sector_state.h"

namespace yonder::verbs {

void add_noticing(graph::Vocabulary& vocabulary);

// Passes on what the tick's blows, noises and sightings tell: to ears, and to influence maps.
void spread_word(SectorState& state);

}  // namespace yonder::verbs
