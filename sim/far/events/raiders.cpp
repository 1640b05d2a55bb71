#include "sim/far/events/raiders.h"

#include <algorithm>
#include <utility>

#include "sim/far/events/victims.h"
#include "sim/far/fights.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/spawn_groups.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"

namespace yonder::far {
namespace {

std::vector<RecordId> slots_of(const SectorState& state, const EventMonsters& monsters) {
  std::vector<RecordId> slots;
  if (!monsters.spawn) return slots;
  const SpawnDef& spawn = state.now.world.spawns[monsters.spawn];
  for (std::int32_t slot = 0; slot < spawn.count; ++slot)
    if (const RecordId id = monster_id(spawn.name, slot); state.records.has(id))
      slots.push_back(id);
  return slots;
}

bool is_busy(const SectorState& state, RecordId id) {
  const Body* body = state.bodies.find(id);
  return body ? body->in_combat || body->state == BodyState::evading : fights_far(state, id);
}

void add_to_quarry(const SectorState& state, const EventMonsters& monsters, Location from,
                   std::vector<RecordId>& quarry) {
  std::vector<std::pair<float, RecordId>> by_distance;
  for (const RecordId id : mortals_among(state, monsters.whom.get())) {
    const Location here = location_of(state, id, state.now.time);
    if (here.map == from.map && std::ranges::count(quarry, id) == 0)
      by_distance.emplace_back(glm::distance(here.position, from.position), id);
  }
  std::ranges::sort(by_distance);
  for (const auto& [metres, id] : by_distance)
    if (std::ssize(quarry) < monsters.attacks) quarry.push_back(id);
}

}  // namespace

void bring_raiders(SectorState& state, const EventMonsters& monsters) {
  for (const RecordId id : slots_of(state, monsters))
    if (!is_alive(state, id)) respawn(state, id);
}

void recall_raiders(SectorState& state, const EventMonsters& monsters) {
  for (const RecordId id : living_raiders(state, monsters)) {
    if (const Body* body = state.bodies.find(id)) unbody(state, body->handle);
    forget(state, id);
    put_in_reserve(state.records.change<MonsterRecord>(id));
  }
}

std::vector<RecordId> living_raiders(const SectorState& state, const EventMonsters& monsters) {
  std::vector<RecordId> raiders = slots_of(state, monsters);
  std::erase_if(raiders, [&](RecordId id) { return !is_alive(state, id); });
  return raiders;
}

bool raiders_fight_a_player(const SectorState& state, const EventMonsters& monsters) {
  const auto is_player = [&](const Threat& threat) {
    const Body* foe = state.bodies.find(threat.who);
    return foe && foe->is_player();
  };
  return std::ranges::any_of(living_raiders(state, monsters), [&](RecordId id) {
    const Body* body = state.bodies.find(id);
    return body && std::ranges::any_of(body->threat, is_player);
  });
}

void hunt(SectorState& state, const EventMonsters& monsters, std::vector<RecordId>& quarry) {
  std::vector<RecordId> idle = living_raiders(state, monsters);
  std::erase_if(idle, [&](RecordId id) { return is_busy(state, id); });
  if (idle.empty()) return;
  if (std::ssize(quarry) < monsters.attacks)
    add_to_quarry(state, monsters, location_of(state, idle.front(), state.now.time), quarry);
  if (!quarry.empty()) start_fight(state, idle, quarry);
}

}  // namespace yonder::far
