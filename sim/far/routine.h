// A person's errand while they have a body. They keep their itinerary, for the sake of its spot,
// and the body is told what it needs of it.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Adds the far people who are in the cell now, until there are `most`. It looks only at those whose
// leg ends there, or passes through and is still being walked.
void find_people_in(const SectorState& state, CellKey cell, std::size_t most,
                    std::vector<RecordId>& found);

// Hands a waking person's walk over to their body.
void embody_person(SectorState& state, const PersonRecord& person, Body& body);

// At each of the body's turns. A walker who gets nowhere is reported, and made to set out again.
void update_routine(SectorState& state, Body& body);

bool is_on_spot(const World& world, const Body& body);

}  // namespace yonder::far
