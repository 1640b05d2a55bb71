#include "sim/items/prices.h"

#include <algorithm>

namespace yonder::items {
namespace {

Price listed_price(const World& world, const ContainerDef& shop, ItemRef item) {
  const auto own = std::ranges::find(shop.prices, item, &ListedPrice::item);
  return own == shop.prices.end() ? world.items[item].price : own->price;
}

}  // namespace

Price selling_price(const World& world, const ContainerDef& shop, ItemRef item) {
  const auto [currency, amount] = listed_price(world, shop, item);
  return {currency, (amount * shop.charges.parts + Rate::whole - 1) / Rate::whole};
}

Price buying_price(const World& world, const ContainerDef& shop, ItemRef item) {
  if (!shop.buys_anything && std::ranges::count(shop.buys, item) == 0) return {};
  const auto [currency, amount] = listed_price(world, shop, item);
  return {currency, part_of(amount, shop.pays)};
}

std::optional<std::int64_t> total_of(Price each, std::int64_t count) {
  if (each.amount > max_item_count / count) return std::nullopt;
  return each.amount * count;
}

std::int64_t part_of(std::int64_t amount, Rate rate) {
  return amount / Rate::whole * rate.parts + amount % Rate::whole * rate.parts / Rate::whole;
}

}  // namespace yonder::items
