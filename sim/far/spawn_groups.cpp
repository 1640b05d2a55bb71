#include "sim/far/spawn_groups.h"

#include <utility>

#include "sim/far/spawns.h"
#include "sim/far/travel.h"

namespace yonder::far {
namespace {

struct Slots {
  std::vector<RecordId> with_turn;
  std::vector<RecordId> in_reserve;
};

Slots slots_of(const SectorState& state, const SpawnGroupDef& group) {
  Slots slots;
  for (const SpawnRef ref : group.spawns) {
    const SpawnDef& spawn = state.now.world.spawns[ref];
    for (std::int32_t slot = 0; slot < spawn.count; ++slot) {
      if (const auto* monster = state.records.find<MonsterRecord>(monster_id(spawn.name, slot)))
        (monster->in_reserve ? slots.in_reserve : slots.with_turn).push_back(monster->id);
    }
  }
  return slots;
}

void give_turns(SectorState& state, const SpawnGroupDef& group, GameTime at, Random& dice) {
  Slots slots = slots_of(state, group);
  while (std::ssize(slots.with_turn) < group.cap && !slots.in_reserve.empty()) {
    std::swap(slots.in_reserve[dice.below(slots.in_reserve.size())], slots.in_reserve.back());
    auto& chosen = state.records.change<MonsterRecord>(slots.in_reserve.back());
    slots.in_reserve.pop_back();
    slots.with_turn.push_back(chosen.id);
    chosen.in_reserve = false;
    chosen.respawn_at = at;
    place_monster(state, chosen.id);
  }
}

void take_turns(SectorState& state, const SpawnGroupDef& group) {
  const std::vector<RecordId> with_turn = slots_of(state, group).with_turn;
  for (auto at = static_cast<std::size_t>(group.cap); at < with_turn.size(); ++at) {
    forget(state, with_turn[at]);
    put_in_reserve(state.records.change<MonsterRecord>(with_turn[at]));
  }
}

}  // namespace

void put_in_reserve(MonsterRecord& monster) {
  monster.health.points = 0;
  monster.respawn_at = never;
  monster.in_reserve = true;
}

void pass_on_turn(SectorState& state, RecordId dead, GameTime at, Random& dice) {
  const World& world = state.now.world;
  auto& monster = state.records.change<MonsterRecord>(dead);
  put_in_reserve(monster);
  give_turns(state, world.spawn_groups[world.spawns[monster.spawn].group], at, dice);
}

void fill_spawn_groups(SectorState& state) {
  const World& world = state.now.world;
  for (const SpawnGroupDef& group : world.spawn_groups) {
    if (world.atlas.sector_of(world.spawns[group.spawns.front()].map) != state.now.sector) continue;
    if (group.cap == 0) continue;  // an event fills and empties its slots
    Random dice{hash_of(state.now.seed, group.name)};
    take_turns(state, group);
    give_turns(state, group, state.now.time, dice);
  }
}

}  // namespace yonder::far
