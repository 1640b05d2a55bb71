// The ground that a body may fight on. Senses, movement and combat all measure against it.
#pragma once

#include "sim/state/body.h"
#include "sim/state/spaces.h"
#include "sim/state/world.h"

namespace yonder {

// Whether its home goes about with it between fights.
bool roams(const World& world, const Body& body);
// Neither fighting, nor giving up, nor about to.
bool at_ease(const Body& body);

// The place that holds it, in place of a polygon or a radius. Usually null.
const PlaceDef* leash_place(const World& world, const Body& body);
// Zero inside the leash, and always at home.
float metres_past_leash(const World& world, const Body& body, Vec3 point);
bool past_hard_limit(const World& world, const Body& body, Vec3 point);

// Whether the point is safe ground, and that is barred to the body.
bool is_sheltered_from(const World& world, Spaces& spaces, const Body& body, Vec3 point);

}  // namespace yonder
