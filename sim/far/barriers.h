// Barriers follow world flags, so they are as durable as those, and need no record of their own.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// Opens and closes the sector's barriers as its flags say. Whoever stands in one is put out of it,
// and far people on that map plan their ways again.
void work_barriers(SectorState& state);

}  // namespace yonder::far
