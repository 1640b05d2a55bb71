// Cells wake wider than players see, so nothing appears from nowhere, and sleep later than they
// wake, so pacing on an edge changes nothing.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

constexpr float wake_margin_m = 12;
constexpr Tick linger_ticks = 10 * ticks_per_second;
constexpr int max_wakes_per_tick = 128;

void pin(SectorState& state, const Pin& pin);

// Settles which cells are near, folds the bodies that are outside them, and wakes the records that
// are inside. Corpses that have lain long enough go too.
void wake_and_sleep(SectorState& state);

}  // namespace yonder::far
