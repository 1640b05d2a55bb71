#include "sim/state/records.h"

#include "sim/core/hash.h"
#include "sim/core/overloaded.h"
#include "sim/state/world.h"

namespace yonder {

RecordId id_of(const Record& record) {
  return std::visit([](const auto& typed) { return typed.id; }, record);
}

RecordId player_id(std::string_view name_key, std::int64_t earlier) {
  return RecordId::from_hash(RecordType::player,
                             earlier == 0 ? hash_of(name_key) : hash_of(name_key, earlier));
}

RecordId spawned_id(RecordId act, std::int32_t index) {
  return RecordId::from_hash(RecordType::monster, hash_of(act.value, index));
}

RecordId flags_id(std::string_view keeper) {
  return RecordId::from_hash(RecordType::flags, hash_of(keeper));
}

RecordId scenario_id(std::string_view keeper, const ScenarioDef& scenario) {
  return RecordId::from_hash(RecordType::scenario, hash_of(keeper, scenario.name));
}

RecordId event_id(const EventDef& event) {
  return RecordId::from_hash(RecordType::event, hash_of(event.name));
}

RecordId pool_id(const PoolDef& pool) {
  return RecordId::from_hash(RecordType::pool, hash_of(pool.name));
}

RecordId founder_id(const PersonDef& founder) {
  return RecordId::from_hash(RecordType::person, hash_of("founder", founder.name));
}

RecordId post_id(const RoleDef& role, const PersonDef& founder) {
  return RecordId::from_hash(RecordType::post, hash_of(role.name, founder.name));
}

SectorRef home_of(const World& world, const Record& record) {
  return std::visit(
      Overloaded{
          [&](const MonsterRecord& monster) {
            return world.atlas.sector_of(monster.spawn ? world.spawns[monster.spawn].map
                                                       : monster.location.map);
          },
          [&](const PostRecord& post) { return world.roles[post.role].home; },
          [&](const PoolRecord& pool) { return world.sector_of(world.pools[pool.pool].entry); },
          [&](const EventRecord& event) { return world.events[event.event].sector; },
          [&](const auto& other) {
            if constexpr (requires { other.keeper; })
              return world.atlas.sectors.find(other.keeper);
            else
              return world.atlas.sector_of(other.location.map);
          },
      },
      record);
}

PlayerRecord new_player(const World& world, std::string_view name) {
  return {.id = player_id(name),
          .name = std::string(name),
          .name_key = std::string(name),
          .kind = world.players.kind,
          .location = world.players.start,
          .health = {.points = stats_of(world, world.players.kind, 1)[stat::health]}};
}

}  // namespace yonder
