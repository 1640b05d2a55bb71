// Who carries which scenarios, and what their records keep of them.
#pragma once

#include <string_view>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// By its kind, its roles, its spawn and operators' orders. In content's order.
std::vector<ScenarioRef> scenarios_of(const SectorState& state, const Body& body);

// Null when the record keeps nothing of that scenario, or is not here.
const CarriedScenario* find_carried(const SectorState& state, RecordId carrier,
                                    std::string_view scenario);
// Null unless they are a person or a monster of this sector.
CarriedScenario* change_carried(SectorState& state, RecordId carrier, std::string_view scenario);

// An operator's word, which outranks content's.
graph::Objection attach(SectorState& state, RecordId who, std::string_view scenario,
                        Attachment attachment);

}  // namespace yonder::verbs
