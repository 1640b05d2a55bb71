// What makes people plan their day afresh.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// For a person whose errand may have changed.
void rethink(SectorState& state, Itinerary& itinerary);

// Each gives a turn to those whose schedules read what has changed, so the work falls within the
// budget for far events. The first is called at every tick, and finds out for itself.
void notice_flags(SectorState& state);
void notice_news(SectorState& state);

}  // namespace yonder::far
