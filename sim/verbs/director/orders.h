// What a player tells a companion to do. An order waits until the body is free for it.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

constexpr Tick order_patience_ticks = 30 * ticks_per_second;

Answer perform(SectorState& state, Body& body, const command::Instruct& order);

// At a companion's turn. Says whether its orders have taken it, so that its graph has none.
bool follow_orders(SectorState& state, Body& body);

}  // namespace yonder::verbs
