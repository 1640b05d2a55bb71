// A vehicle that wakes was already moving, and goes on at the speed that the far model gave it.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// How far into its course's lap the timetable has a vehicle that patrols.
float seconds_into_lap(const World& world, const MonsterRecord& member, GameTime time);

// For the new body of a vehicle, while the far model still has its record.
void give_momentum(const SectorState& state, Body& body);

}  // namespace yonder::far
