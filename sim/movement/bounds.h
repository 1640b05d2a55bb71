// The hard limit of a leash. It is kept here, below every brain, so that none can break it.
#pragma once

#include "sim/state/bodies.h"
#include "sim/state/world.h"

namespace yonder::movement {

// Undoes whatever has taken a body past its limit since the last call, be it a step, a dash or a
// blow, and stops it there.
void keep_in_bounds(const World& world, Body& body);
// For those whom a dash or a knock-back has moved since their step.
void keep_the_thrown_in_bounds(const World& world, Bodies& bodies);

}  // namespace yonder::movement
