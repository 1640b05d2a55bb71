// Following a path from beside it. A body that others have turned aside cuts the corners that it no
// longer needs, and searches for a way back to one that a wall has hidden.
#pragma once

#include "sim/movement/crowd/mover.h"
#include "sim/state/body.h"
#include "sim/state/spaces.h"

namespace yonder::movement {

// Sets what the mover wants: straight for its next corner, and no further, or else the way it
// faces.
void aim(Body& body, Mover& mover, bool flies);

// For a body that is astray. Unless it `is_held_up`, it rejoins its path if it can.
void review_path(Spaces& spaces, AreaMask areas, Body& body, float radius_m, bool is_held_up);

// Whether it has come within `slack_m` of where its path lets it stop.
bool is_at_end(const Body& body, float slack_m);

// By how much a step there would shorten its way.
float gain_of(const Body& body, Vec3 to);
// It is no longer balked once it has got somewhere. Going to and fro gets it nowhere.
void note_headway(Jostle& jostle, const Mover& mover, float gain_m);

}  // namespace yonder::movement
