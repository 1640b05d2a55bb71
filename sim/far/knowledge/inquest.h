// A sector's rounds, corpses and witnesses, which are the same near and far. None of it happens in
// a sector that `knowledge` leaves out.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

void found_inquest(const Moment& now, std::vector<Record>& records);
// Null unless the sector keeps rounds, or once did.
const InquestRecord* inquest_in(const SectorState& state);

void attend_to_inquest(SectorState& state, RecordId id);

// For a person who is about to leave the sector.
void pack_recollections(SectorState& state, RecordId id);

}  // namespace yonder::far
