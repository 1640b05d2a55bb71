// Being wanted belongs to the record, so it lasts through gates, logouts, folds and restarts.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// Of a record of this sector, or a minion. It is in the past for one that is not wanted. One in a
// far fight counts as wanted from its start, if it will be before the end.
GameTime wanted_until(const SectorState& state, RecordId id);

inline bool is_wanted(const SectorState& state, RecordId id) {
  return wanted_until(state, id) > state.now.time;
}

// Gives a new body what its record says.
void recall_crimes(const SectorState& state, Body& body);
// Writes the record if the body is wanted for longer than it says.
void record_crimes(SectorState& state, const Body& body);

}  // namespace yonder::far
