// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). The relative
// velocities at which two would touch within the horizon form a cone with a rounded tip. Each takes
// its share of the smallest change that leaves the cone, or of the room that is left before it.
// Discs and balls are treated alike.
#pragma once

#include "sim/movement/crowd/limits.h"
#include "sim/movement/crowd/mover.h"

namespace yonder::movement {

constexpr float horizon_s = 1;

// `share` is from 0 to 1, and `theirs` is the velocity that the neighbour is taken to have.
Limit orca_limit(const Mover& self, const Neighbour& other, Vec3 theirs, float share);

// Keeps this tick's step out of the neighbour. Standing still always meets it.
Limit contact_limit(const Neighbour& other);

}  // namespace yonder::movement
