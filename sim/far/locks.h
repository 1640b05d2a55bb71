// Taking people off their schedules. Each of these passes over anyone but a living person of this
// sector.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// They set out at once. It replaces the lock of the same owner and priority, so one that ends now
// lifts that. With too many, the lowest goes.
void lock(SectorState& state, RecordId id, const Lock& added);

void give_alibi(SectorState& state, RecordId id, const Alibi& alibi);

void follow_direction(SectorState& state, RecordId id, const Direction& direction);

}  // namespace yonder::far
