#pragma once

#include <vector>

#include "sim/state/world.h"

namespace yonder::items {

// What is worn, as far as content still has it.
std::vector<ItemRef> worn_items(const World& world, const Belongings& belongings);
std::vector<Modifier> gear_of(const World& world, const Belongings& belongings);

}  // namespace yonder::items
