#include <algorithm>

#include "formats/world/item_values.h"
#include "formats/world/parts.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_containers_of_a_sort = 10'000;
constexpr std::int64_t max_experience_for_a_kill = 1'000'000'000;

void read_count(Value written, std::int64_t most, std::int32_t& count) {
  count = written.integer_or(1, most, count);
}

void read_lifetime(const Loading& loading, Value written, Tick& ticks) {
  ticks = loading.ticks_of(written, ticks);
  if (ticks < ticks_per_second) written.refuse("1s or more");
}

// Returns the value that names the world's money, which must wait for the items.
Value read_rules(Loading& loading, Value section) {
  ItemRules& rules = loading.world.item_rules;
  Fields fields(section);
  for (const Value slot : fields.optional("slots").items())
    if (const auto name = slot.name()) rules.slots.push_back(*name);
  const auto read_distance = [&](std::string_view key, double least_m, float& metres) {
    metres = fields.optional(key).number(least_m, max_distance_m).value_or(metres);
  };
  read_distance("reach", 1, rules.reach_m);
  read_distance("trade_reach", 1, rules.trade_reach_m);
  read_distance("share_range", 0, rules.share_range_m);
  read_lifetime(loading, fields.optional("proposal_time"), rules.proposal_ticks);
  read_lifetime(loading, fields.optional("corpse_time"), rules.corpse_ticks);
  read_lifetime(loading, fields.optional("player_corpse_time"), rules.player_corpse_ticks);
  read_lifetime(loading, fields.optional("pile_time"), rules.pile_ticks);
  rules.claim_ticks = loading.ticks_of(fields.optional("claim_time"), rules.claim_ticks);
  read_count(fields.optional("pile_capacity"), max_capacity, rules.pile_capacity);
  read_count(fields.optional("most_corpses"), max_containers_of_a_sort, rules.most_corpses);
  read_count(fields.optional("most_piles"), max_containers_of_a_sort, rules.most_piles);
  rules.least_credit = fields.optional("least_credit").fraction().value_or(rules.least_credit);
  rules.party_bonus = fields.optional("party_bonus").fraction().value_or(rules.party_bonus);
  rules.experience_limit =
      fields.optional("experience_limit").fraction(100).value_or(rules.experience_limit);
  return fields.optional("money");
}

ItemRef choose_money(Loading& loading, Value written) {
  const Catalog<ItemDef>& all = loading.world.items;
  if (written) {
    const ItemRef money = loading.find(written, all, "item");
    if (!money) loading.incomplete.insert("money");
    if (money && !all[money].currency) written.refuse("an item that has 'currency: true'");
    return money;
  }
  if (std::ranges::count(all, true, &ItemDef::currency) != 1) return {};
  return all.find(std::ranges::find(all, true, &ItemDef::currency)->name);
}

void read_wearing(Loading& loading, Fields& fields, ItemDef& item) {
  const std::vector<std::string>& slots = loading.world.item_rules.slots;
  const Value slot = fields.optional("slot");
  if (slots.empty() || slot.one_of("slot", slots)) item.slot = slot.name().value_or("");
  const Value modifiers = fields.optional("modifiers");
  item.modifiers = read_modifiers(loading, as_mapping(loading, modifiers));
  if (modifiers && !slot)
    modifiers.error("'modifiers' count while an item is worn; give it a 'slot'");
}

// Returns the item's price, which must wait for the currencies.
Value read_item(Loading& loading, Value definition, ItemDef& item) {
  Fields fields(definition);
  item.currency = fields.optional("currency").boolean().value_or(false);
  if (item.currency && definition.node().children.size() > 1)
    definition.error("a currency has no key besides 'currency'");
  item.stack = fields.optional("stack").integer(1, max_item_count).value_or(item.stack);
  read_wearing(loading, fields, item);
  const Value use = fields.optional("use");
  const Value consumed = fields.optional("consumed");
  item.use = loading.find(use, loading.world.skills, "skill");
  item.consumed = consumed.boolean().value_or(item.consumed);
  if (consumed && !use) consumed.error("'consumed' is for an item that has a 'use'");
  read_count(fields.optional("level"), 1'000'000, item.level);
  return fields.optional("price");
}

}  // namespace

void load_items(Loading& loading, Value section) {
  World& world = loading.world;
  const Value money = read_rules(loading, section);
  std::vector<Value> definitions = loading.yaml_definitions("items.yaml", "item");
  const std::vector<Value> rows = loading.table_definitions("items.csv", "item");
  definitions.insert(definitions.end(), rows.begin(), rows.end());

  std::vector<std::pair<ItemRef, Value>> prices;
  for (const Value definition : definitions) {
    ItemDef item{.name = definition.node().key};
    const Value price = read_item(loading, definition, item);
    if (const ItemRef ref = world.items.add(std::move(item)))
      prices.emplace_back(ref, price);
    else
      definition.error("the item " + quote(definition.node().key) + " is in items.yaml too");
  }
  world.item_rules.money = choose_money(loading, money);
  for (const auto& [item, price] : prices) world.items[item].price = read_price(loading, price);
  load_loot(loading);
}

void read_spoils(Loading& loading, Fields& fields, KindDef& kind) {
  Spoils& spoils = kind.spoils;
  read_count(fields.optional("capacity"), max_capacity, spoils.capacity);
  const Value carries = fields.optional("carries");
  const Value wears = fields.optional("wears");
  spoils.carries = read_stacks(loading, carries);
  spoils.wears = read_wears(loading, wears, spoils.carries);
  check_room(loading.world, carries ? carries : wears, spoils.carries, spoils.capacity);
  spoils.loot = loading.find(fields.optional("loot"), loading.world.loot, "loot table");
  spoils.experience =
      fields.optional("experience").integer(0, max_experience_for_a_kill).value_or(0);
  spoils.experience_scaling =
      fields.optional("experience_scaling").fraction().value_or(spoils.experience_scaling);
  spoils.drops_money = read_rate(fields.optional("drops_money"), 1, {});
  spoils.drops_items = fields.optional("drops_items").fraction().value_or(0);
  spoils.drops_worn = fields.optional("drops_worn").fraction().value_or(0);
}

}  // namespace yonder::formats
