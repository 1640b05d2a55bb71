// Who gives way to whom, and how much.
#pragma once

#include <span>
#include <vector>

#include "sim/movement/crowd/limits.h"
#include "sim/movement/crowd/mover.h"
#include "sim/state/bodies.h"

namespace yonder::movement {

// Whether `stander` is on the very end of the walker's path, or has stopped there before it.
bool holds_goal_of(const Mover& stander, const Mover& walker, Bodies& bodies);

// A limit for each neighbour that `self` must do something about.
void add_courtesies(const Mover& self, std::span<const Neighbour> neighbours, Bodies& bodies,
                    std::vector<Limit>& limits);

}  // namespace yonder::movement
