// Taking up an errand, near or far, and a spot to do it at. Spots go to whoever sets out first.
#pragma once

#include "sim/state/errand.h"
#include "sim/state/outlook.h"
#include "sim/state/sector_state.h"

namespace yonder::far {

// With all that the sector knows. The person may be null.
Outlook outlook_of(const SectorState& state, const PersonRecord* person, GameTime time);
Errand errand_of(const SectorState& state, const PersonRecord& person, GameTime time);

// The latest dead of night, when nearly everybody has had time to reach their spot.
GameTime anchor_before(GameTime time);

// No spot is claimed for an errand that is over, or in another sector. One that bears on tasks
// makes the person due in the sector's queue, for `pursue_tasks`.
void take_up(SectorState& state, Itinerary& itinerary, const Errand& errand);
// For someone idle. Says whether a spot that suits them has come free, which is then theirs.
bool find_better_spot(SectorState& state, Itinerary& itinerary);
void give_up_spot(SectorState& state, Itinerary& itinerary);

}  // namespace yonder::far
