#pragma once

#include <cstdint>

#include "sim/state/sector_state.h"

namespace yonder::inspect {

// Of every record and body. The same build, content, seed and inputs give the same hash.
std::uint64_t state_hash(const SectorState& state);

}  // namespace yonder::inspect
