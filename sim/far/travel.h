// Far people walk real paths at their real speed, but nothing is computed between the ends of legs,
// and nothing is written while they keep to their schedule inside one sector: a journey is taken to
// start from the last errand's spot, unless the record says where else they were, and when.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

Location location_on(const Itinerary& itinerary, GameTime time);

// Works out a person's itinerary from the record, as of `time`, and follows it to the present.
void plan_journey(SectorState& state, RecordId id, GameTime time);

// Follows the itinerary to the present, which may take the person out of the sector.
void continue_journey(SectorState& state, RecordId id);

// Takes a record that has no body out of the sector, to the one where it now belongs.
void hand_over(SectorState& state, RecordId id);

// Clears what the far model keeps about a record.
void forget(SectorState& state, RecordId id);

}  // namespace yonder::far
