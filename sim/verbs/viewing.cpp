#include "sim/verbs/viewing.h"

#include <map>
#include <utility>

#include "sim/far/wardrobe.h"
#include "sim/items/prices.h"
#include "sim/items/stocking.h"
#include "sim/society/secrets.h"
#include "sim/verbs/handling.h"

namespace yonder::verbs {
namespace {

// A shop that buys anything quotes for what the viewer has, and not for all the world's items.
std::span<const Stack> to_be_quoted(const SectorState& state, const Viewing& viewing,
                                    const ContainerDef* definition) {
  if (!definition || !definition->buys_anything) return {};
  return items::held_by(state.records, viewing.player).items;
}

std::vector<Ware> wares_of(const World& world, const ContainerRecord& container,
                           std::span<const Stack> quoted) {
  const ContainerDef* shop =
      container.sort == ContainerSort::shop ? items::definition_of(world, container) : nullptr;
  std::map<std::string, std::int64_t> counts;
  for (const auto& [item, count] : container.belongings.items) counts.emplace(item, count);
  for (const Stack& stack : quoted) counts.emplace(stack.item, 0);
  if (shop)
    for (const ItemRef item : shop->buys) counts.emplace(world.items[item].name, 0);

  std::vector<Ware> wares;
  for (const auto& [name, count] : counts) {
    const ItemRef item = world.items.find(name);
    if (!item) continue;
    Ware ware{.stack = {name, count}};
    if (shop && count > 0) ware.sells_for = items::selling_price(world, *shop, item);
    if (shop) ware.buys_for = items::buying_price(world, *shop, item);
    if (count > 0 || ware.buys_for.currency) wares.push_back(std::move(ware));
  }
  return wares;
}

// Without what would give its owner's secret away.
ContainerRecord as_seen(const SectorState& state, const Viewing& viewing) {
  ContainerRecord container = state.records.get<ContainerRecord>(viewing.container);
  if (!far::is_private_chest(state.now.world, container.id)) return container;
  std::erase_if(container.belongings.items, [&](const Stack& stack) {
    return society::is_hidden_from(state.now.world, state.records.get<PlayerRecord>(viewing.player),
                                   far::owner_of_chest(state, container.id), stack.item);
  });
  return container;
}

void tell_of_changes(SectorState& state, Viewing& viewing) {
  const World& world = state.now.world;
  const ContainerRecord container = as_seen(state, viewing);
  const auto quoted = to_be_quoted(state, viewing, items::definition_of(world, container));
  std::uint64_t hash = 1;
  for (const auto& [item, count] : container.belongings.items) hash = hash_of(hash, item, count);
  for (const Stack& stack : quoted) hash = hash_of(hash, stack.item);
  if (std::exchange(viewing.told, hash) != hash)
    state.frame.contents.push_back({.player = viewing.player,
                                    .container = viewing.container,
                                    .wares = wares_of(world, container, quoted)});
}

void tell_of_closing(SectorState& state, const Viewing& viewing) {
  state.frame.contents.push_back(
      {.player = viewing.player, .container = viewing.container, .open = false});
}

}  // namespace

void start_viewing(SectorState& state, RecordId player, RecordId container) {
  std::erase_if(state.dealings.viewings, [&](const Viewing& old) { return old.player == player; });
  state.dealings.viewings.push_back(
      {player, state.records.get<PlayerRecord>(player).login, container});
}

void look_after_viewings(SectorState& state) {
  for (Viewing& viewing : std::exchange(state.dealings.viewings, {})) {
    if (is_attending(state, viewing.player, viewing.login) &&
        reach_into(state, *state.bodies.find(viewing.player), viewing.container) == Refusal::none) {
      tell_of_changes(state, viewing);
      state.dealings.viewings.push_back(viewing);
    } else {
      tell_of_closing(state, viewing);
    }
  }
}

}  // namespace yonder::verbs
