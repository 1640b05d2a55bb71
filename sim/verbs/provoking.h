// What a tick's strikes do to threat tables.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// Puts the enemy on the body's table, and tells the body where it is.
void set_on(const Moment& now, Body& body, const Body& enemy, float threat = 0);

void turn_strikes_into_threat(SectorState& state);

}  // namespace yonder::verbs
