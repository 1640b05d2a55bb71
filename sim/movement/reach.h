// Which of its enemies a body can get at. It finds out by chasing them, and from then on by looking
// for a way without setting off, so that one who paces about on a ledge cannot make it dither.
#pragma once

#include "sim/state/bodies.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::movement {

// Learns from a search for `goal`, if an enemy is there.
void note_reach(const Moment& now, Spaces& spaces, Body& body, Vec3 goal, const Path& path);

// Looks again for a way to those who had none, and to all of a body's enemies while its target has
// none. A body makes one search in a tick at most, and one a second for each enemy.
void review_reach(const Moment& now, Spaces& spaces, Bodies& bodies);

}  // namespace yonder::movement
