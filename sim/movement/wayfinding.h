// What keeps a walk on a level going: the next slice of a long search, another way when this one is
// barred or leads nowhere, and the rest of a link for a body that has stopped on it.
#pragma once

#include "sim/state/bodies.h"
#include "sim/state/spaces.h"

namespace yonder::movement {

// Before the tick's steps. A body that needs a search when the budget is spent stands and waits.
void find_ways(const World& world, Spaces& spaces, Bodies& bodies);

}  // namespace yonder::movement
