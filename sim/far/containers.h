// Chests, shops, corpses and piles, which are the same near and far.
#pragma once

#include "sim/items/transfers.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

items::Books books_of(SectorState& state);

// Of a chest or a shop.
RecordId container_id(std::string_view name);
void found_containers(const Moment& now, std::vector<Record>& records);
// Of one that is new to the sector, or has changed.
void place_container(SectorState& state, RecordId id);
// Ends a corpse or a pile, with whatever is left in it.
void attend_to_container(SectorState& state, RecordId id);

// For an empty corpse or pile. In a sector that has too many of its sort, another ends early.
void add_container(SectorState& state, ContainerRecord container);
// Does nothing to a chest or a shop.
void end_if_empty(SectorState& state, RecordId id);

// Gives a player or a person what its kind starts with, unless it has had it.
void outfit(SectorState& state, RecordId id);
// Makes the stats of a holder's body, if it has one, follow what its record wears.
void refresh_gear(SectorState& state, RecordId id);

}  // namespace yonder::far
