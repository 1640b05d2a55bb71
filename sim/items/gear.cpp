#include "sim/items/gear.h"

#include <algorithm>

#include "sim/state/stats.h"

namespace yonder::items {

std::vector<ItemRef> worn_items(const World& world, const Belongings& belongings) {
  std::vector<ItemRef> worn;
  const auto slot_of = [&](ItemRef item) -> const std::string& { return world.items[item].slot; };
  for (const std::string& name : belongings.worn) {
    const ItemRef item = world.items.find(name);
    if (item && !slot_of(item).empty() && std::ranges::count(worn, slot_of(item), slot_of) == 0)
      worn.push_back(item);
  }
  return worn;
}

std::vector<Modifier> gear_of(const World& world, const Belongings& belongings) {
  std::vector<Modifier> gear;
  for (const ItemRef item : worn_items(world, belongings))
    gear.insert(gear.end(), world.items[item].modifiers.begin(), world.items[item].modifiers.end());
  return gear;
}

float full_health_of(const World& world, KindRef kind, std::int32_t level,
                     const Belongings& belongings) {
  return stats_of(world, kind, level, gear_of(world, belongings))[stat::health];
}

float full_health_of(const World& world, const PersonRecord& person) {
  return full_health_of(world, person.kind, world.kinds[person.kind].prowess.level,
                        person.belongings);
}

void wear(const World& world, Belongings& belongings, ItemRef item) {
  std::erase_if(belongings.worn, [&](const std::string& name) {
    const ItemRef other = world.items.find(name);
    return other && world.items[other].slot == world.items[item].slot;
  });
  belongings.worn.push_back(world.items[item].name);
}

}  // namespace yonder::items
