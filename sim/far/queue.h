// The queue for a sector that is full. Its order is that of the records' `queued_at`, so a sector
// that is loaded again has the same queue.
#pragma once

#include <cstdint>
#include <deque>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Each body takes a seat, even one that lingers after a logout, so that its player can have it
// back.
std::int32_t free_seats(const SectorState& state);

// For a player who is logging in, and for one who has come from another sector. Travellers wait
// before all logins, and each sort in the order in which they came.
GameTime turn_of_login(const SectorState& state);
GameTime turn_of_traveller(const SectorState& state);

// Puts in a player whose record has its turn.
void join_queue(SectorState& state, RecordId id);
// The end of the queue for one who is not in it.
std::deque<Waiter>::iterator find_waiter(SectorState& state, const PlayerRecord& player);

}  // namespace yonder::far
