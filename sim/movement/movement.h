// Bodies follow paths or steer, at their kind's speed, on ground that their kind may use. Nothing
// that a brain or a client asks for can make one faster or take it elsewhere.
#pragma once

#include "sim/state/bodies.h"
#include "sim/state/events.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::movement {

// Times its kind's walk or run.
float speed_of(const Body& body);

// Each leaves the body as it was when it refuses.
Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::GoTo& go);
Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::Approach& approach);
Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::Steer& steer);
Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::Face& face);
Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::Travel& travel);

Refusal check_portal(const World& world, Spaces& spaces, const Body& body, PortalRef portal);

// Moves every body by one tick.
void advance(const World& world, Spaces& spaces, Bodies& bodies, Events& events);

// What a step reads. The second reads what the first asks for.
void prefetch_motion(const Body& body);
void prefetch_next_corner(const Body& body);

}  // namespace yonder::movement
