#include "sim/items/loot.h"

#include "sim/items/stacks.h"

namespace yonder::items {
namespace {

const LootEntry& choose(const std::vector<LootEntry>& entries, Random& random) {
  std::int64_t total = 0;
  for (const LootEntry& entry : entries) total += entry.weight;
  std::int64_t ticket = random.between(std::int64_t{1}, total);
  for (const LootEntry& entry : entries) {
    ticket -= entry.weight;
    if (ticket <= 0) return entry;
  }
  return entries.back();
}

void roll(const World& world, const LootEntry& entry, Random& random, std::vector<Stack>& stacks) {
  if (random.unit() >= entry.chance) return;
  const std::int64_t count = random.between(entry.least, entry.most);
  if (entry.item) {
    add(stacks, {world.items[entry.item].name, count});
    return;
  }
  for (std::int64_t time = 0; time < count; ++time) {
    if (entry.one_of.empty())
      roll_loot(world, entry.table, random, stacks);
    else
      roll(world, choose(entry.one_of, random), random, stacks);
  }
}

}  // namespace

void roll_loot(const World& world, LootRef table, Random& random, std::vector<Stack>& stacks) {
  if (!table) return;
  for (const LootEntry& entry : world.loot[table].entries) roll(world, entry, random, stacks);
}

}  // namespace yonder::items
