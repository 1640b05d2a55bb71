#include "sim/far/wardrobe.h"

#include <algorithm>

#include "sim/far/containers.h"
#include "sim/far/errands.h"
#include "sim/items/gear.h"
#include "sim/items/stacks.h"
#include "sim/society/candidates.h"
#include "sim/society/roles.h"
#include "sim/society/tasks.h"

namespace yonder::far {
namespace {

struct Wanted {
  std::vector<Stack> on_them;
  std::vector<Stack> put_away;
};

// Two roles that bring the same item each bring their own.
Wanted wanted_by(const World& world, const PersonRecord& person, RoleRef played, bool has_chest) {
  Wanted wanted;
  for (const Appointment& appointment : person.appointments) {
    if (!appointment.arrived) continue;
    for (const Stack& stack : world.roles[appointment.role].kit.carries)
      items::add(appointment.role == played || !has_chest ? wanted.on_them : wanted.put_away,
                 stack);
  }
  return wanted;
}

// How many they have beyond what their kind carries.
std::int64_t by_roles(const World& world, const PersonRecord& person, const std::string& item) {
  return std::max<std::int64_t>(0,
                                items::count_of(person.belongings.items, item) -
                                    items::count_of(world.kinds[person.kind].spoils.carries, item));
}

// An item is made or ended only when person and chest together have too few or too many. One for
// which they have no room stays where it is.
void settle_item(SectorState& state, const PersonRecord& person, RecordId chest,
                 const std::string& item, const Wanted& wanted) {
  const auto move = [&](RecordId giver, RecordId taker, std::int64_t count, const char* reason) {
    if (count < 0) std::swap(giver, taker);
    const items::Move one{giver, taker, {item, std::abs(count)}};
    return count != 0 && items::transfer(books_of(state), {&one, 1}, reason) == Refusal::none;
  };
  const auto lack = [&] {
    return items::count_of(wanted.on_them, item) - by_roles(state.now.world, person, item);
  };
  if (!chest) {
    move({}, person.id, lack(), "role");
    return;
  }
  const std::int64_t stored = items::count_of(items::held_by(state.records, chest).items, item);
  const std::int64_t shortfall = items::count_of(wanted.put_away, item) - stored + lack();
  if (shortfall > 0) move({}, chest, shortfall, "role");
  move(chest, person.id, lack(), "wardrobe");
  if (shortfall < 0) move({}, chest, shortfall, "role");
}

bool is_kit(const World& world, const std::string& item) {
  return std::ranges::binary_search(world.society.kit_items, item);
}

// What their kind wears, with the role's items over it.
std::vector<std::string> attire_of(const World& world, const PersonRecord& person, RoleRef played,
                                   bool lacks_nothing = false) {
  Belongings attire{.worn = person.belongings.worn};
  std::erase_if(attire.worn, [&](const std::string& item) { return is_kit(world, item); });
  const auto put_on = [&](const std::vector<ItemRef>& wears) {
    for (const ItemRef item : wears)
      if (lacks_nothing || items::count_of(person.belongings.items, world.items[item].name) > 0)
        items::wear(world, attire, item);
  };
  put_on(world.kinds[person.kind].spoils.wears);
  if (played && society::holds(person, played)) put_on(world.roles[played].kit.wears);
  return attire.worn;
}

// Gear that adds to full health must not leave its new wearer looking hurt.
void keep_whole(SectorState& state, const PersonRecord& person, float was_full) {
  const float full = items::full_health_of(state.now.world, person);
  if (full <= was_full) return;
  if (Body* body = state.bodies.find(person.id); body && body->health.points >= was_full)
    body->health.points = full;
  else if (!body && person.health.points >= was_full)
    state.records.change<PersonRecord>(person.id).health.points = full;
}

RecordId chest_of(const World& world, const PersonRecord& person) {
  const PersonDef* berth = society::berth_of(world, person);
  return berth && berth->chest ? container_id(world.containers[berth->chest].name) : RecordId{};
}

}  // namespace

RoleRef dress(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  const auto& person = state.records.get<PersonRecord>(id);
  if (world.society.kit_items.empty() || !person.health.alive()) return {};
  const RoleRef played = errand_of(state, person, state.now.time).role;
  const float was_full = items::full_health_of(world, person);
  const RecordId chest = chest_of(world, person);
  if (!chest || state.records.has(chest)) {
    // First, or a role's item would pass for the kind's own.
    if (!society::keeps_own_stock(person))
      items::top_up(books_of(state), id, world.kinds[person.kind].spoils.carries, "outfit");
    const Wanted wanted = wanted_by(world, person, played, static_cast<bool>(chest));
    // Twice, since what is put away makes room for what is taken out.
    for (int pass = 0; pass < 2; ++pass)
      for (const std::string& item : world.society.kit_items)
        settle_item(state, person, chest, item, wanted);
  }
  if (std::vector<std::string> attire = attire_of(world, person, played);
      !std::ranges::is_permutation(attire, person.belongings.worn))
    items::change_belongings(state.records, id).worn = std::move(attire);
  keep_whole(state, person, was_full);
  refresh_gear(state, id);
  return played;
}

std::vector<std::string> attire_on_waking(const SectorState& state, const PersonRecord& person,
                                          GameTime time) {
  const RecordId chest = chest_of(state.now.world, person);
  return attire_of(state.now.world, person, errand_of(state, person, time).role,
                   /*lacks_nothing=*/!chest || state.records.has(chest));
}

void dress_for_burial(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  dress(state, id);
  const auto& person = state.records.get<PersonRecord>(id);
  for (const RoleDef& role : world.roles) {
    if (!role.secrecy.secret) continue;
    for (const Stack& stack : role.kit.carries) {
      const items::Move move{id, {}, {stack.item, by_roles(world, person, stack.item)}};
      if (move.stack.count > 0) items::must_transfer(books_of(state), {&move, 1}, "role");
    }
  }
}

bool is_private_chest(const World& world, RecordId container) {
  return world.society.chests.contains(container);
}

RecordId owner_of_chest(const SectorState& state, RecordId chest) {
  const World& world = state.now.world;
  const RecordId address = society::address_of(world, world.people[world.society.chests.at(chest)]);
  if (address.type() == RecordType::person) return address;
  const auto* dwelling = state.records.find<PostRecord>(address);
  return dwelling ? dwelling->holder : RecordId{};
}

void settle_chest(SectorState& state, RecordId container) {
  if (!is_private_chest(state.now.world, container)) return;
  const auto* owner = state.records.find<PersonRecord>(owner_of_chest(state, container));
  // A body keeps its own items in order.
  if (owner && !state.bodies.find(owner->id)) dress(state, owner->id);
}

}  // namespace yonder::far
