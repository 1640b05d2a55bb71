#include "sim/items/gear.h"

namespace yonder::items {

std::vector<ItemRef> worn_items(const World& world, const Belongings& belongings) {
  std::vector<ItemRef> worn;
  for (const std::string& name : belongings.worn)
    if (const ItemRef item = world.items.find(name)) worn.push_back(item);
  return worn;
}

std::vector<Modifier> gear_of(const World& world, const Belongings& belongings) {
  std::vector<Modifier> gear;
  for (const ItemRef item : worn_items(world, belongings))
    gear.insert(gear.end(), world.items[item].modifiers.begin(), world.items[item].modifiers.end());
  return gear;
}

}  // namespace yonder::items
