#include <fmt/core.h>

#include <algorithm>

#include "formats/world/item_values.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_count = 1'000'000'000;
constexpr std::int64_t max_rolls = 10'000;
constexpr int max_depth = 32;

void read_count(Value written, LootEntry& entry) {
  const std::vector<Value> ends = written.items();
  if (written && (ends.empty() || ends.size() > 2)) written.refuse("a number, or [least, most]");
  if (ends.empty()) return;
  entry.most = ends.back().integer(1, max_count).value_or(1);
  entry.least = ends.size() == 1 ? entry.most : ends.front().integer(0, max_count).value_or(0);
  if (entry.least > entry.most) written.error("'count' is [least, most], and its least is greater");
}

std::vector<LootEntry> read_entries(Loading& loading, Value list, bool of_a_choice);

LootEntry read_entry(Loading& loading, Value written, bool of_a_choice) {
  Fields fields(written);
  const Value item = fields.optional("item");
  const Value table = fields.optional("table");
  const Value one_of = fields.optional("one_of");
  const Value weight = fields.optional("weight");
  LootEntry entry{.item = loading.find(item, loading.world.items, "item"),
                  .table = loading.find(table, loading.world.loot, "loot table"),
                  .one_of = read_entries(loading, one_of, true),
                  .chance = fields.optional("chance").fraction().value_or(1),
                  .weight = weight.integer(1, max_count).value_or(1)};
  read_count(fields.optional("count"), entry);
  const int givers = (item ? 1 : 0) + (table ? 1 : 0) + (one_of ? 1 : 0);
  if (written.is(Shape::mapping) && (givers > 1 || (givers == 0 && !(of_a_choice && weight))))
    written.error("an entry needs exactly one of 'item', 'table' and 'one_of'");
  if (weight && !of_a_choice) weight.error("'weight' counts only within 'one_of'; use 'chance'");
  if (one_of && entry.one_of.empty()) one_of.error("'one_of' needs one entry or more");
  return entry;
}

std::vector<LootEntry> read_entries(Loading& loading, Value list, bool of_a_choice) {
  const std::vector<Value> written = list.items();
  std::vector<LootEntry> entries;
  entries.reserve(written.size());
  for (const Value entry : written) entries.push_back(read_entry(loading, entry, of_a_choice));
  return entries;
}

// Finds how many entries a table rolls at worst, giving up once that is too many.
struct Worst {
  const World& world;
  LootRef start;
  std::int64_t visits = 0;
  bool circular = false;
  bool too_deep = false;

  std::int64_t of(LootRef table, int depth) {
    circular = circular || (depth > 0 && table == start);
    std::int64_t rolls = 0;
    for (const LootEntry& entry : world.loot[table].entries) rolls += of(entry, depth + 1);
    return std::min(rolls, max_rolls + 1);
  }

  std::int64_t of(const LootEntry& entry, int depth) {
    too_deep = too_deep || depth > max_depth;
    if (circular || too_deep || ++visits > 100 * max_rolls) return max_rolls + 1;
    if (entry.item) return 1;
    std::int64_t each = entry.table ? of(entry.table, depth) : 1;
    for (const LootEntry& option : entry.one_of) each = std::max(each, of(option, depth + 1));
    return std::min(std::max<std::int64_t>(each, 1) * entry.most, max_rolls + 1);
  }
};

void check_table(const World& world, Value definition) {
  Worst worst{world, world.loot.find(definition.node().key)};
  if (worst.of(worst.start, 0) <= max_rolls) return;
  if (worst.circular)
    definition.error("this table includes itself");
  else if (worst.too_deep)
    definition.error(fmt::format("this table's entries nest more than {} deep", max_depth));
  else
    definition.error(
        fmt::format("this table may roll more than {} entries; lower a 'count'", max_rolls));
}

}  // namespace

void load_loot(Loading& loading) {
  Catalog<LootDef>& loot = loading.world.loot;
  const std::vector<Value> definitions = loading.yaml_definitions("loot.yaml", "loot table");
  for (const Value definition : definitions) loot.add({.name = definition.node().key});
  for (const Value definition : definitions)
    loot[loot.find(definition.node().key)].entries = read_entries(loading, definition, false);
  for (const Value definition : definitions) check_table(loading.world, definition);
}

}  // namespace yonder::formats
