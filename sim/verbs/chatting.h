#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal perform(SectorState& state, Body& body, const command::Chat& order);

}  // namespace yonder::verbs
