// Bodies of the kinds that avoid others steer round them. They step one after another, each clear
// of where the rest then are, so no step makes an overlap. All other bodies are obstacles that have
// a velocity.
#pragma once

#include <memory>

#include "sim/state/bodies.h"
#include "sim/state/events.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::movement {

struct Crowd;

// Comes before `advance`, and leaves to it each body that has nobody in its way. `crowd` is only
// memory to work in, kept so that a steady tick allocates none.
void avoid(const Moment& now, Spaces& spaces, Bodies& bodies, Events& events,
           std::shared_ptr<Crowd>& crowd);

}  // namespace yonder::movement
