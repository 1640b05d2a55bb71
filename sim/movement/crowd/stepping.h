// One step of one body in a crowd.
#pragma once

#include <span>
#include <vector>

#include "sim/movement/crowd/limits.h"
#include "sim/movement/crowd/mover.h"
#include "sim/state/bodies.h"
#include "sim/state/events.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::movement {

// The map that it is on, and memory to work in.
struct Footing {
  const Moment& now;
  Spaces& spaces;
  Bodies& bodies;
  Events& events;
  bool flies = false;
  std::vector<Limit>& limits;
  std::vector<NearWall>& walls;
};

// Each leaves the mover where its body is at the end of the tick.
void step_walker(const Footing& footing, Mover& self, std::span<const Neighbour> neighbours);
void step_stander(const Footing& footing, Mover& self, std::span<const Neighbour> neighbours);

}  // namespace yonder::movement
