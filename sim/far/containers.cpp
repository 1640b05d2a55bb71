#include "sim/far/containers.h"

#include <algorithm>

#include "sim/combat/vitals.h"
#include "sim/far/travel.h"
#include "sim/items/gear.h"
#include "sim/items/stacks.h"
#include "sim/items/stocking.h"
#include "sim/society/tasks.h"

namespace yonder::far {
namespace {

void make_way_for(SectorState& state, ContainerSort sort) {
  const ItemRules& rules = state.now.world.item_rules;
  const ContainerRecord* soonest = nullptr;
  std::int32_t count = 0;
  for (const ContainerRecord& other : state.records.all<ContainerRecord>()) {
    if (other.sort != sort || other.ends_at == never) continue;
    ++count;
    if (!soonest || other.ends_at < soonest->ends_at) soonest = &other;
  }
  if (soonest && count >= (sort == ContainerSort::pile ? rules.most_piles : rules.most_corpses))
    attend_to_container(state, soonest->id);
}

// Gear that adds to full health must not leave its new wearer looking hurt.
template <class Holder>
void put_on(SectorState& state, const Holder& holder, std::int32_t level, ItemRef item) {
  const World& world = state.now.world;
  const auto full_health = [&] {
    return items::full_health_of(world, holder.kind, level, holder.belongings);
  };
  const bool was_whole = holder.health.points >= full_health();
  auto& changed = state.records.change<Holder>(holder.id);
  items::wear(world, changed.belongings, item);
  if (was_whole) changed.health.points = full_health();
}

template <class Holder>
void give_kit(SectorState& state, const Holder& holder, std::int32_t level) {
  const World& world = state.now.world;
  const Spoils& spoils = world.kinds[holder.kind].spoils;
  items::top_up(books_of(state), holder.id, spoils.carries, "outfit");
  for (const ItemRef item : spoils.wears) {
    const std::string& name = world.items[item].name;
    if (items::count_of(holder.belongings.items, name) > 0 &&
        std::ranges::count(holder.belongings.worn, name) == 0)
      put_on(state, holder, level, item);
  }
}

}  // namespace

items::Books books_of(SectorState& state) {
  return {state.now, state.records, state.changes};
}

RecordId container_id(std::string_view name) {
  return RecordId::from_hash(RecordType::container, hash_of(name));
}

void found_containers(const Moment& now, std::vector<Record>& records) {
  for (const ContainerDef& definition : now.world.containers) {
    if (now.world.atlas.sector_of(definition.location.map) != now.sector) continue;
    records.emplace_back(ContainerRecord{.id = container_id(definition.name),
                                         .sort = definition.sort,
                                         .name = definition.name,
                                         .location = definition.location});
  }
}

void place_container(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  const auto& container = state.records.get<ContainerRecord>(id);
  state.due.set(id, container.ends_at);
  const ContainerDef* definition = items::definition_of(world, container);
  if (!definition) return;
  if (container.location != definition->location || container.sort != definition->sort) {
    auto& changed = state.records.change<ContainerRecord>(id);
    changed.location = definition->location;
    changed.sort = definition->sort;
  }
  if (world.atlas.sector_of(definition->location.map) != state.now.sector) hand_over(state, id);
}

void attend_to_container(SectorState& state, RecordId id) {
  const std::vector<Stack>& left = items::held_by(state.records, id).items;
  items::must_transfer(books_of(state), items::moves_of(id, {}, left), "decay");
  end_if_empty(state, id);
}

void add_container(SectorState& state, ContainerRecord container) {
  make_way_for(state, container.sort);
  const RecordId id = container.id;
  state.records.add(std::move(container));
  place_container(state, id);
}

void end_if_empty(SectorState& state, RecordId id) {
  const auto& container = state.records.get<ContainerRecord>(id);
  if (container.ends_at == never || !container.belongings.items.empty()) return;
  state.due.set(id, never);
  state.records.destroy(id);
}

// Topping up a person writes only when they lack something that their kind carries.
void outfit(SectorState& state, RecordId id) {
  if (const auto* person = state.records.find<PersonRecord>(id)) {
    if (person->health.alive() && !society::keeps_own_stock(*person))
      give_kit(state, *person, state.now.world.kinds[person->kind].prowess.level);
    return;
  }
  const auto& player = state.records.get<PlayerRecord>(id);
  if (player.belongings.stocked_at != never) return;
  items::change_belongings(state.records, id).stocked_at = state.now.time;
  give_kit(state, player, player.level);
}

void refresh_gear(SectorState& state, RecordId id) {
  Body* body = state.bodies.find(id);
  if (!body) return;
  body->vitals.gear = items::gear_of(state.now.world, items::held_by(state.records, id));
  combat::refresh(state.now.world, *body);
}

}  // namespace yonder::far
