#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// After a party is loaded or changed: it waits for its next due time, or goes if it has disbanded.
void settle_party(SectorState& state, RecordId id);
void attend_to_party(SectorState& state, RecordId id);

}  // namespace yonder::far
