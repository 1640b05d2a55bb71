#include "sim/far/spawns.h"

#include <algorithm>

#include "sim/far/burial.h"
#include "sim/far/incidents.h"
#include "sim/far/meetings.h"
#include "sim/far/patrols.h"
#include "sim/far/presence.h"
#include "sim/far/spawn_groups.h"

namespace yonder::far {
namespace {

bool is_open_lair(Space& space, const SpawnDef& spawn, Vec3 point) {
  return within(spawn.region.nearest_to(point), point, Space::tolerance_m) &&
         space.in_sight(spawn.fallback, point);
}

Random dice_for(const Moment& now, const MonsterRecord& monster, std::string_view purpose) {
  return {hash_of(now.seed, monster.id.value, monster.deaths, purpose)};
}

// None for an ordinary life.
KindRef roll_variant(const Moment& now, const MonsterRecord& monster) {
  float roll = dice_for(now, monster, "variant").unit();
  for (const RareVariant& rare : now.world.spawns[monster.spawn].rares) {
    if (roll < rare.chance) return rare.kind;
    roll -= rare.chance;
  }
  return {};
}

void begin_life(const Moment& now, Spaces& spaces, MonsterRecord& monster) {
  monster.kind = roll_variant(now, monster);
  monster.location = {now.world.spawns[monster.spawn].map, lair_of(now, spaces, monster)};
  const KindRef kind = kind_of(now, monster);
  const Stats stats = stats_of(now.world, kind, now.world.kinds[kind].prowess.level);
  monster.health = {stats[stat::health], now.time};
  monster.respawn_at = never;
  monster.in_reserve = false;
}

}  // namespace

bool is_on_patrol(const World& world, const MonsterRecord& monster) {
  return monster.spawn && world.spawns[monster.spawn].patrols;
}

KindRef kind_of(const Moment& now, const MonsterRecord& monster) {
  if (!monster.spawn) return monster.kind;
  const SpawnDef& spawn = now.world.spawns[monster.spawn];
  // Content may have dropped the variant since it was rolled.
  if (std::ranges::count(spawn.rares, monster.kind, &RareVariant::kind) > 0) return monster.kind;
  return monster.slot < std::ssize(spawn.first_kinds) ? spawn.first_kinds[monster.slot]
                                                      : spawn.kind;
}

Location location_of(const World& world, const MonsterRecord& monster, GameTime time) {
  if (!is_on_patrol(world, monster) || !monster.health.alive()) return monster.location;
  return {world.spawns[monster.spawn].map, last_station(world, monster, time).point};
}

void embody_monster(SectorState& state, const MonsterRecord& monster, Body& body) {
  body.spawn = monster.spawn;
  if (monster.spawn) body.facing = state.now.world.spawns[monster.spawn].facing;
  body.home = is_on_patrol(state.now.world, monster) ? body.location.position
                                                     : lair_of(state.now, state.spaces, monster);
}

void await_respawn(SectorState& state, RecordId id) {
  auto& monster = state.records.change<MonsterRecord>(id);
  if (!monster.spawn) {
    await_burial(state, id);
    return;
  }
  const SpawnDef& spawn = state.now.world.spawns[monster.spawn];
  Random dice = dice_for(state.now, monster, "respawn");
  const GameSpan late{dice.between(std::int64_t{0}, spawn.respawn_late.ms)};
  const GameTime at = state.now.time + spawn.respawn + late;
  if (spawn.group) {
    pass_on_turn(state, id, at, dice);
  } else {
    monster.respawn_at = at;
    place_monster(state, id);
  }
}

RecordId monster_id(std::string_view spawn, std::int32_t slot) {
  return RecordId::from_hash(RecordType::monster, hash_of(spawn, slot));
}

void found_monsters(const Moment& now, Spaces& spaces, std::vector<Record>& records) {
  for (const SpawnRef ref : now.world.spawns.refs()) {
    const SpawnDef& spawn = now.world.spawns[ref];
    if (now.world.atlas.sector_of(spawn.map) != now.sector) continue;
    for (std::int32_t slot = 0; slot < spawn.count; ++slot) {
      MonsterRecord monster{.id = monster_id(spawn.name, slot), .spawn = ref, .slot = slot};
      begin_life(now, spaces, monster);
      // Only the running sector knows how many of the group's slots are taken already.
      if (spawn.group) put_in_reserve(monster);
      records.emplace_back(monster);
    }
  }
}

Vec3 lair_of(const Moment& now, Spaces& spaces, const MonsterRecord& monster) {
  constexpr int max_tries = 64;
  if (monster.lair) return *monster.lair;
  const SpawnDef& spawn = now.world.spawns[monster.spawn];
  if (spawn.patrols) return last_station(now.world, monster, now.time).point;
  const AreaMask areas = now.world.kinds[kind_of(now, monster)].areas;
  Space& space = spaces[spawn.map];
  Random random{hash_of(now.seed, monster.id.value, monster.deaths)};
  for (int tries = 0; tries < max_tries; ++tries) {
    Vec3 point{random.between(spawn.region.min.x, spawn.region.max.x), 0,
               random.between(spawn.region.min.z, spawn.region.max.z)};
    const MapDef& map = now.world.atlas.maps[spawn.map];
    if (map.open_space || map.has_floors)
      point.y = random.between(spawn.region.min.y, spawn.region.max.y);
    if (!areas.allows(space.area_at(point))) continue;
    const auto open = space.nearest_open(point, Space::tolerance_m, areas);
    // A level has floors that nobody can leave, such as the inside of a pillar.
    if (open && map.has_floors && !is_open_lair(space, spawn, *open)) continue;
    if (open && (!spawn.leash || now.world.atlas.places[spawn.leash].covers(*open))) return *open;
  }
  return spawn.fallback;
}

void place_monster(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  const auto& monster = state.records.get<MonsterRecord>(id);
  const SpawnDef* spawn = monster.spawn ? &world.spawns[monster.spawn] : nullptr;
  // Content has lowered the count. The slot keeps its history, in case it rises again.
  if (spawn && monster.slot >= spawn->count) return;
  if (!monster.health.alive() && !spawn) {
    await_burial(state, id);
  } else if (!monster.health.alive()) {
    const bool left_its_group = monster.in_reserve && !spawn->group;
    state.due.set(id, left_its_group ? state.now.time : monster.respawn_at);
  } else if (is_on_patrol(world, monster)) {
    state.residents.place(id, cells_of_round(world, monster));
  } else {
    state.residents.place(id, {cell_at(world.atlas, monster.location)});
  }
  if (monster.health.alive()) watch_monster(state, id);
}

void bring_back_stray(SectorState& state, RecordId id) {
  const World& world = state.now.world;
  const auto& monster = state.records.get<MonsterRecord>(id);
  if (!monster.spawn || is_on_patrol(world, monster)) return;
  const SpawnDef& spawn = world.spawns[monster.spawn];
  const Vec3 here = monster.location.position;
  const float leash_m = world.kinds[kind_of(state.now, monster)].temper.leash_m;
  if (spawn.leash ? !world.atlas.places[spawn.leash].covers(here)
                  : !within(here, spawn.region.nearest_to(here), leash_m))
    state.records.change<MonsterRecord>(id).location = {spawn.map,
                                                        lair_of(state.now, state.spaces, monster)};
}

void respawn(SectorState& state, RecordId id) {
  if (const Body* corpse = state.bodies.find(id)) state.bodies.remove(corpse->handle);
  auto& monster = state.records.change<MonsterRecord>(id);
  begin_life(state.now, state.spaces, monster);
  note(state, {IncidentType::spawn, id});
  // Woken here, since a record does not tell a new life from one that was folded unhurt.
  if (state.near_cells.contains(cell_at(state.now.world.atlas, monster.location)))
    wake(state, id).engagement.born_at = state.now.tick;
  else
    place_monster(state, id);
}

}  // namespace yonder::far
