// Chests, shops, corpses and piles, which are the same near and far.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

void found_containers(const Moment& now, std::vector<Record>& records);
// Of one that is new to the sector, or has changed.
void place_container(SectorState& state, RecordId id);
void attend_to_container(SectorState& state, RecordId id);
// Gives a player or a person what its kind starts with, unless it has had it.
void outfit(SectorState& state, RecordId id);

}  // namespace yonder::far
