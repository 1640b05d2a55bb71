// News of deaths in a sector's life.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// Counts it under every tally that it matches.
void tally_death(SectorState& state, const Death& death);

void place_news(SectorState& state, RecordId id);
void attend_to_news(SectorState& state, RecordId id);
void hear_news(SectorState& state, const DeathNews& news);

}  // namespace yonder::far
