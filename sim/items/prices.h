// What shops charge and pay. It is all whole numbers, and rounding favours the shop.
#pragma once

#include <optional>

#include "sim/state/world.h"

namespace yonder::items {

// For one of the item. The currency is none when the shop does not deal in it that way.
Price selling_price(const World& world, const ContainerDef& shop, ItemRef item);
Price buying_price(const World& world, const ContainerDef& shop, ItemRef item);

// Nothing when it is more than anyone can hold.
std::optional<std::int64_t> total_of(Price each, std::int64_t count);
// Rounded down.
std::int64_t part_of(std::int64_t amount, Rate rate);

}  // namespace yonder::items
