#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal perform(SectorState& state, Body& body, const command::Buy& order);
Refusal perform(SectorState& state, Body& body, const command::Sell& order);

}  // namespace yonder::verbs
