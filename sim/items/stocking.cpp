#include "sim/items/stocking.h"

#include "sim/items/loot.h"
#include "sim/items/stacks.h"

namespace yonder::items {
namespace {

bool is_placed_by_content(const ContainerRecord& container) {
  return container.sort == ContainerSort::chest || container.sort == ContainerSort::shop;
}

std::int64_t period_of(const ContainerDef& definition, GameTime time) {
  return definition.restock > GameSpan{} ? time.ms / definition.restock.ms : 0;
}

void clear_surplus(const Books& books, RecordId shop, std::span<const Stack> wanted) {
  std::vector<Move> moves;
  for (const auto& [item, count] : held_by(books.records, shop).items)
    if (const std::int64_t surplus = count - count_of(wanted, item); surplus > 0)
      moves.push_back({shop, {}, {item, surplus}});
  must_transfer(books, moves, "clearance");
}

}  // namespace

const ContainerDef* definition_of(const World& world, const ContainerRecord& container) {
  if (!is_placed_by_content(container)) return nullptr;
  const ContainerRef ref = world.containers.find(container.name);
  return ref ? &world.containers[ref] : nullptr;
}

bool is_in_use(const World& world, const ContainerRecord& container) {
  return !is_placed_by_content(container) || world.containers.find(container.name);
}

void restock_if_due(const Books& books, RecordId id) {
  const Moment& now = books.now;
  const auto& container = books.records.get<ContainerRecord>(id);
  const ContainerDef* definition = definition_of(now.world, container);
  if (!definition) return;
  const std::int64_t period = period_of(*definition, now.time);
  const GameTime last = container.belongings.stocked_at;
  if (last != never && period_of(*definition, last) >= period) return;

  std::vector<Stack> wanted = definition->stock;
  Random random{hash_of(now.seed, id.value, period)};
  roll_loot(now.world, definition->loot, random, wanted);
  if (definition->sort == ContainerSort::shop) clear_surplus(books, id, wanted);
  top_up(books, id, wanted, "restock");
  change_belongings(books.records, id).stocked_at = now.time;
}

}  // namespace yonder::items
