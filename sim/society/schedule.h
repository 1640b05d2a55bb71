#pragma once

#include "sim/state/itinerary.h"
#include "sim/state/moment.h"
#include "sim/state/records.h"

namespace yonder::society {

// Where a person should be at a time: by their first role that has a schedule, or else by their
// pool's round of haunts, or else at home. It depends on nothing that changes from day to day.
Errand errand_at(const Moment& now, const PersonRecord& person, GameTime time);

}  // namespace yonder::society
