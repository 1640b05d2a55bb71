#include <fmt/core.h>

#include <algorithm>

#include "sim/combat/vitals.h"
#include "sim/far/incidents.h"
#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/far/spawn_groups.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"
#include "sim/state/receipts.h"
#include "sim/verbs/obeying.h"
#include "sim/verbs/sites.h"

namespace yonder::verbs {
namespace {

std::string no_ground(const World& world, KindRef kind) {
  return fmt::format("there is no ground there that the kind '{}' may stand on",
                     world.kinds[kind].name);
}

std::int64_t count_spawned(const SectorState& state) {
  return std::ranges::count_if(state.records.all<MonsterRecord>(), [](const MonsterRecord& it) {
    return !it.spawn && it.health.alive();
  });
}

void revive_player(SectorState& state, RecordId id) {
  Body* present = state.bodies.find(id);
  Body& body = present ? *present : far::wake(state, id);
  body.enter(BodyState::idle);
  combat::restore(state.now, body);
  body.health = {body.full_health(), state.now.time};
  if (present)
    far::save(state, body);
  else
    far::unbody(state, body.handle);
}

// The group's cap holds, so the turn must come from a slot that is waiting to respawn.
bool take_turn_in_group(SectorState& state, const SpawnGroupDef& group) {
  for (const MonsterRecord& other : state.records.all<MonsterRecord>()) {
    if (other.health.alive() || other.in_reserve ||
        std::ranges::count(group.spawns, other.spawn) == 0)
      continue;
    far::forget(state, other.id);
    far::put_in_reserve(state.records.change<MonsterRecord>(other.id));
    return true;
  }
  return false;
}

graph::Objection revive_monster(SectorState& state, const MonsterRecord& monster) {
  const World& world = state.now.world;
  if (!monster.spawn) return death_is_final;
  const SpawnDef& spawn = world.spawns[monster.spawn];
  if (monster.slot >= spawn.count) return "its spawn no longer has that slot";
  if (monster.in_reserve && spawn.group) {
    const SpawnGroupDef& group = world.spawn_groups[spawn.group];
    if (group.cap == 0) return "only its event brings it";
    if (!take_turn_in_group(state, group))
      return fmt::format("its group, '{}', has {} alive already", group.name, group.cap);
  }
  far::forget(state, monster.id);
  far::respawn(state, monster.id);
  return std::nullopt;
}

void teleport_player(SectorState& state, RecordId id, Location to) {
  const Atlas& atlas = state.now.world.atlas;
  const bool leaves = atlas.sector_of(to.map) != state.now.sector;
  auto& player = state.records.change<PlayerRecord>(id);
  if (leaves && player.online)
    receipts::issue(state.changes, player, state.now.time,
                    receipt::Crossed{atlas.maps[to.map].name});
  if (const Body* body = state.bodies.find(id)) {
    far::relocate(state, body->handle, to);
    return;
  }
  player.location = to;
  if (leaves) far::hand_over(state, id);
}

}  // namespace

graph::Objection obey(SectorState& state, const KillOrder& order, Act& act) {
  if (!far::is_alive(state, act.subject)) return "they are dead already";
  act.result = far::kill_without_spoils(state, act.subject, {}, order.cause);
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const SpawnOrder& order, Act&) {
  const World& world = state.now.world;
  const KindRef kind = world.kinds.find(order.monster_kind);
  const MapRef map = map_of(world.atlas, order.site);
  if (!kind) return fmt::format("there is no kind '{}'", order.monster_kind);
  if (!map || world.atlas.sector_of(map) != state.now.sector) return "that is not in this sector";
  if (const std::int64_t alive = count_spawned(state);
      alive + order.count > max_spawned_in_sector) {
    return fmt::format("operators have {} monsters alive in the sector, and may have {}", alive,
                       max_spawned_in_sector);
  }
  Random dice{hash_of(state.now.seed, order.act.value)};
  const Stats stats = stats_of(world, kind, world.kinds[kind].prowess.level);
  std::vector<MonsterRecord> monsters(order.count);
  std::int32_t index = 0;
  for (MonsterRecord& monster : monsters) {
    const std::optional<Vec3> lair = ground_in(state, order.site, kind, dice);
    if (!lair) return no_ground(world, kind);
    monster = {.id = spawned_id(order.act, index++),
               .kind = kind,
               .location = {map, *lair},
               .health = {stats[stat::health], state.now.time}};
    monster.lair.emplace(*lair);
  }
  for (const MonsterRecord& monster : monsters) {
    state.records.add(monster);
    far::note(state, {IncidentType::spawn, monster.id});
    far::place_monster(state, monster.id);
  }
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const ReviveOrder&, Act& act) {
  if (far::is_alive(state, act.subject)) return "they are alive";
  if (const auto* monster = state.records.find<MonsterRecord>(act.subject))
    return revive_monster(state, *monster);
  const auto* player = state.records.find<PlayerRecord>(act.subject);
  if (!player) return death_is_final;
  if (player->deleted) return "the character is deleted";
  revive_player(state, act.subject);
  return std::nullopt;
}

graph::Objection obey(SectorState& state, const TeleportOrder& order, Act& act) {
  const World& world = state.now.world;
  const RecordId id = act.subject;
  const auto* player = state.records.find<PlayerRecord>(id);
  if (!player && id.type() != RecordType::person) return "only players and people can be moved";
  if (!far::is_alive(state, id)) return "they are dead";
  const MapRef map = map_of(world.atlas, order.site);
  if (!map) return "there is no such place or map";
  if (player && player->queued_at != never && world.atlas.sector_of(map) != state.now.sector)
    return "the character is waiting in this sector's queue";
  Random dice{hash_of(state.now.seed, order.act.value)};
  const KindRef kind = far::kind_of(state, id);
  const std::optional<Vec3> ground = ground_in(state, order.site, kind, dice);
  if (!ground) return no_ground(world, kind);
  (player ? teleport_player : far::teleport_person)(state, id, {map, *ground});
  return std::nullopt;
}

}  // namespace yonder::verbs
