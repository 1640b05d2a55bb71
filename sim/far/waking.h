// Cells wake wider than players see, so nothing appears from nowhere, and sleep later than they
// wake, so pacing on an edge changes nothing.
#pragma once

#include <functional>

#include "sim/state/sector_state.h"

namespace yonder::far {

constexpr float wake_margin_m = 12;
constexpr Tick linger_ticks = 10 * ticks_per_second;
constexpr int max_wakes_per_tick = 128;

void pin(SectorState& state, const Pin& pin);

// Those around a player, or the one in which somebody is fighting a player.
void for_cells_kept_by(const SectorState& state, const Body& body,
                       const std::function<void(CellKey)>& keep);

// Settles which cells are near, folds the bodies that are outside them, and wakes the records that
// are inside. Corpses that have lain long enough go too.
void wake_and_sleep(SectorState& state);

}  // namespace yonder::far
