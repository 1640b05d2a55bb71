// A sector adopts new content by loading its records as ever, and then taking over from its old
// state all that no record holds.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::adoption {

// `next` is new and empty. `old` is of no use afterwards. Scenarios are their Runner's affair.
void take_over(SectorState& old, SectorState& next, std::vector<Record> records);

}  // namespace yonder::adoption
