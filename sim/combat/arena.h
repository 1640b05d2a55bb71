// The parts of a sector that skills and statuses read and write. Nothing in here adds or removes a
// body, so pointers to bodies hold throughout.
#pragma once

#include "sim/core/random.h"
#include "sim/state/bodies.h"
#include "sim/state/events.h"
#include "sim/state/moment.h"
#include "sim/state/neighbours.h"
#include "sim/state/spaces.h"

namespace yonder::combat {

struct Arena {
  const Moment& now;
  Spaces& spaces;
  const Neighbours& neighbours;
  Random& random;
  Bodies& bodies;
  Battlefield& battlefield;
  Events& events;
};

}  // namespace yonder::combat
