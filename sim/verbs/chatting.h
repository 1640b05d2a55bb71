#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Answer chat(SectorState& state, const Body& body, const command::Chat& order);

}  // namespace yonder::verbs
