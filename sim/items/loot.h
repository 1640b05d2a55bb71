#pragma once

#include <vector>

#include "sim/core/random.h"
#include "sim/state/world.h"

namespace yonder::items {

// Adds what the table gives to `stacks`. The table may be none.
void roll_loot(const World& world, LootRef table, Random& random, std::vector<Stack>& stacks);

}  // namespace yonder::items
