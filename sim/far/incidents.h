#pragma once

#include <string_view>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Empty unless it is an entity of this sector. A container has one too.
std::string_view name_if_here(const SectorState& state, RecordId id);

// Gives it the names that it lacks, and its subject's place, as far as the sector knows them.
Incident filled_in(const SectorState& state, Incident incident);
// Tells whoever watches the sector.
void note(SectorState& state, Incident incident);

}  // namespace yonder::far
