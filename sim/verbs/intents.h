// The one door between a wish and a body, for players and brains alike: first the state machine,
// then the rules of the domain.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// A refusal changes nothing. Passing a gate takes the body away.
Refusal attempt(SectorState& state, Body& body, const Intent& intent);

bool needs_search(const Intent& intent);

}  // namespace yonder::verbs
