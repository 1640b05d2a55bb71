#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/world/item_values.h"
#include "formats/world/parts.h"
#include "sim/items/prices.h"
#include "sim/items/stacks.h"

namespace yonder::formats {
namespace {

constexpr std::int32_t shop_capacity = 200;
constexpr double max_rate = 100;  // with max_price, it keeps every product within 63 bits

void read_prices(Loading& loading, Value written, ContainerDef& shop) {
  for (const Value entry : written.entries()) {
    const ItemRef item = loading.find_key(entry, loading.world.items, "item");
    const Price price = read_price(loading, entry);
    if (item && loading.world.items[item].currency)
      entry.error(quote(entry.node().key) + " is a currency, and so has no price");
    else if (item)
      shop.prices.push_back({item, price});
  }
}

void check_priced(const World& world, const ContainerDef& shop, Value where, ItemRef item) {
  if (items::selling_price(world, shop, item).currency) return;
  where.error(quote(world.items[item].name) +
              (world.items[item].currency ? " is a currency; a shop keeps those in its 'till'"
                                          : " has no price; give it one, or list it in 'prices'"));
}

void read_shop(Loading& loading, Fields& fields, ContainerDef& shop) {
  const World& world = loading.world;
  const Value charges = fields.optional("charges");
  const Value pays = fields.optional("pays");
  shop.charges = read_rate(charges, max_rate, shop.charges);
  shop.pays = read_rate(pays, max_rate, {std::min(shop.pays.parts, shop.charges.parts)});
  if (shop.pays.parts > shop.charges.parts)
    pays.error("'pays' is above 'charges', so players could sell back at a profit");
  read_prices(loading, fields.optional("prices"), shop);

  const Value buys = fields.optional("buys");
  shop.buys = loading.find_all(buys, world.items, "item");
  shop.buys_anything = fields.optional("buys_anything").boolean().value_or(false);
  // A price that was wrong has been reported, and is missing now.
  if (loading.diagnostics.error_count() == 0) {
    for (const ItemRef item : shop.buys) check_priced(world, shop, buys, item);
    for (const Stack& stack : shop.stock)
      check_priced(world, shop, fields.optional("stock"), world.items.find(stack.item));
  }
  for (const auto& [currency, amount] :
       read_money(loading, fields.optional("till"), 0, max_item_count))
    items::add(shop.stock, {world.items[currency].name, amount});
}

ContainerDef read_container(Loading& loading, const std::vector<MapSource>& maps, Value written) {
  const std::array<std::string, 2> sorts{"chest", "shop"};
  ContainerDef container{.name = written.node().key};
  Fields fields(written);
  const Value sort = fields.optional("sort");
  const bool is_shop = sort && sort.one_of("sort", sorts) != 0;
  if (is_shop) container.sort = ContainerSort::shop;
  container.location = read_location(loading, maps, fields.required("at")).value_or(Location{});
  container.capacity =
      fields.optional("capacity")
          .integer_or(1, max_capacity, is_shop ? shop_capacity : container.capacity);
  const Value stock = fields.optional("stock");
  container.stock = read_stacks(loading, stock);
  check_room(loading.world, stock, container.stock, container.capacity);
  container.loot = loading.find(fields.optional("loot"), loading.world.loot, "loot table");
  container.restock = loading.span_of(fields.optional("restock"));
  if (is_shop) {
    read_shop(loading, fields, container);
    return container;
  }
  for (const char* key : {"till", "buys", "buys_anything", "charges", "pays", "prices"})
    fields.optional(key).error(quote(key) + " is for a shop; add 'sort: shop'");
  return container;
}

void warn_of_profits(const World& world, Value written, const ContainerDef& seller) {
  for (const Stack& stack : seller.stock) {
    const ItemRef item = world.items.find(stack.item);
    const Price charged = items::selling_price(world, seller, item);
    for (const ContainerDef& buyer : world.containers) {
      const Price paid = items::buying_price(world, buyer, item);
      if (!paid.currency || paid.currency != charged.currency || paid.amount <= charged.amount)
        continue;
      written.warning(fmt::format("players can buy {} here for {}, and sell it to {} for {}",
                                  quote(stack.item), charged.amount, quote(buyer.name),
                                  paid.amount));
    }
  }
}

}  // namespace

void load_containers(Loading& loading, const std::vector<MapSource>& maps) {
  const std::vector<Value> definitions = loading.yaml_definitions("containers.yaml", "container");
  Catalog<ContainerDef>& containers = loading.world.containers;
  for (const Value definition : definitions)
    containers.add(read_container(loading, maps, definition));
  if (loading.diagnostics.error_count() > 0) return;
  for (const Value definition : definitions) {
    const ContainerDef& container = containers[containers.find(definition.node().key)];
    if (container.sort == ContainerSort::shop)
      warn_of_profits(loading.world, definition, container);
  }
}

}  // namespace yonder::formats
