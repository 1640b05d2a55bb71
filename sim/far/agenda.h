// The life of far cells: a queue of due events, so that it costs by what happens.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

constexpr int max_events_per_tick = 1000;

GameTime next_due(const SectorState& state);

// Moves the sector's calendar toward `until`, running each event at its own time. When the budget
// runs out the calendar stops short, and the next tick goes on from there.
void run_due_events(SectorState& state, GameTime until);

}  // namespace yonder::far
