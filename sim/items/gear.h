// What is worn, and what that does to stats.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::items {

// What is worn, as far as content still has it, and has a slot for it.
std::vector<ItemRef> worn_items(const World& world, const Belongings& belongings);
std::vector<Modifier> gear_of(const World& world, const Belongings& belongings);

// With what is worn, and no status.
float full_health_of(const World& world, KindRef kind, std::int32_t level,
                     const Belongings& belongings);
float full_health_of(const World& world, const PersonRecord& person);

// In place of whatever is in its slot. The item must be held.
void wear(const World& world, Belongings& belongings, ItemRef item);

}  // namespace yonder::items
