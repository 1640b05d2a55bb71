#include "sim/far/spawns.h"

namespace yonder::far {
namespace {

void begin_life(const Moment& now, Spaces& spaces, MonsterRecord& monster) {
  const SpawnDef& spawn = now.world.spawns[monster.spawn];
  monster.location = {spawn.map, lair_of(now, spaces, monster)};
  monster.health = {now.world.kinds[spawn.kind].prowess.stats[stat::health], now.time};
  monster.respawn_at = never;
}

}  // namespace

KindRef kind_of(const Moment& now, const MonsterRecord& monster) {
  return now.world.spawns[monster.spawn].kind;
}

void embody_monster(SectorState& state, const MonsterRecord& monster, Body& body) {
  body.spawn = monster.spawn;
  body.home = lair_of(state.now, state.spaces, monster);
}

void await_respawn(SectorState& state, RecordId id) {
  auto& monster = state.records.change<MonsterRecord>(id);
  monster.respawn_at = state.now.time + state.now.world.spawns[monster.spawn].respawn;
  place_monster(state, id);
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
      records.emplace_back(monster);
    }
  }
}

Vec3 lair_of(const Moment& now, Spaces& spaces, const MonsterRecord& monster) {
  constexpr int max_tries = 64;
  const SpawnDef& spawn = now.world.spawns[monster.spawn];
  const AreaMask areas = now.world.kinds[spawn.kind].areas;
  Space& space = spaces[spawn.map];
  Random random{hash_of(now.seed, monster.id.value, monster.deaths)};
  for (int tries = 0; tries < max_tries; ++tries) {
    const Vec3 point{random.between(spawn.region.min.x, spawn.region.max.x), spawn.fallback.y,
                     random.between(spawn.region.min.z, spawn.region.max.z)};
    if (!areas.allows(space.area_at(point))) continue;
    if (const auto open = space.nearest_open(point, Space::tolerance_m, areas)) return *open;
  }
  return spawn.fallback;
}

void place_monster(SectorState& state, RecordId id) {
  const auto& monster = state.records.get<MonsterRecord>(id);
  // Content has lowered the count. The slot keeps its history, in case it rises again.
  if (monster.slot >= state.now.world.spawns[monster.spawn].count) return;
  if (monster.health.alive())
    state.residents.place(id, {cell_at(state.now.world.atlas, monster.location)});
  else
    state.due.set(id, monster.respawn_at);
}

void bring_back_stray(SectorState& state, RecordId id) {
  const auto& monster = state.records.get<MonsterRecord>(id);
  const SpawnDef& spawn = state.now.world.spawns[monster.spawn];
  const Vec3 here = monster.location.position;
  if (!within(here, spawn.region.nearest_to(here),
              state.now.world.kinds[spawn.kind].temper.leash_m))
    state.records.change<MonsterRecord>(id).location = {spawn.map,
                                                        lair_of(state.now, state.spaces, monster)};
}

void respawn(SectorState& state, RecordId id) {
  if (const Body* corpse = state.bodies.find(id)) state.bodies.remove(corpse->handle);
  begin_life(state.now, state.spaces, state.records.change<MonsterRecord>(id));
  place_monster(state, id);
}

}  // namespace yonder::far
