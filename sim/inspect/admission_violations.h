#pragma once

#include <string>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

// Checks a sector's queue and its players' bodies against its records and its cap. A sector that
// was loaded with more players online than a lowered cap allows is reported too.
std::vector<std::string> admission_violations(const SectorState& state);

}  // namespace yonder::inspect
