// Keeps a sector within its cap on players. Whoever finds it full is logged in all the same, and
// waits with no body.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// For one who has just logged in and has no body: into the world, into the queue, or away.
void admit_login(SectorState& state, PlayerRecord& player);
// Before the record settles in. A traveller is never turned away, having nowhere to go back to.
void admit_traveller(SectorState& state, RecordId id);

// Lets in as many as there is room for.
void admit_waiters(SectorState& state);
void log_out_waiter(SectorState& state, RecordId id);
// Logs out those not heard from, and tells the rest their places.
void look_after_waiters(SectorState& state);

// As far as this sector has heard.
bool leads_to_full_sector(const SectorState& state, PortalRef portal);

}  // namespace yonder::verbs
