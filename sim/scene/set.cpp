#include "sim/scene/set.h"

#include <algorithm>

#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"
#include "sim/society/people.h"

namespace yonder::scene {
namespace {

std::string spawn_name(const Actor& actor) {
  return "scene#" + actor.name;
}

void leave_out_extras(const Scene& scene, World& world) {
  if (!scene.with_monsters)
    for (const SpawnRef spawn : world.spawns.refs()) world.spawns[spawn].count = 0;
  if (scene.with_people) return;
  for (const PoolRef pool : world.pools.refs()) world.pools[pool].size = 0;
  const Catalog<PersonDef> everyone = std::exchange(world.people, {});
  for (const Actor& actor : scene.actors)
    if (actor.person) world.people.add(everyone[actor.person]);
}

World world_for(const Scene& scene, World world) {
  world.calendar.start = scene.start;
  leave_out_extras(scene, world);
  for (const Actor& actor : scene.actors) {
    if (actor.part != Actor::Part::monster) continue;
    const auto [map, point] = *actor.at;
    world.spawns.add({spawn_name(actor), actor.kind, map, {point, point}, point, 1, actor.respawn});
  }
  return world;
}

void dress(const Actor& actor, Record& record) {
  std::visit(
      [&](auto& typed) {
        if constexpr (requires { typed.health; }) {
          typed.health.points *= actor.health;
          typed.location = actor.at.value_or(typed.location);
        }
      },
      record);
}

// None for a holder, who is nobody in particular.
RecordId fixed_id(const World& whole, const Actor& actor) {
  switch (actor.part) {
    case Actor::Part::player: return player_id(actor.name);
    case Actor::Part::monster: return far::monster_id(spawn_name(actor), 0);
    case Actor::Part::person: return society::founder_id(whole.people[actor.person]);
    case Actor::Part::holder: break;
  }
  return {};
}

std::vector<RecordId> fixed_ids(const World& whole, const Scene& scene) {
  std::vector<RecordId> ids;
  for (const Actor& actor : scene.actors) ids.push_back(fixed_id(whole, actor));
  return ids;
}

}  // namespace

Set::Set(const World& whole, const Scene& script, std::uint64_t seed)
    : scene(script),
      ids(fixed_ids(whole, script)),
      world(world_for(script, whole)),
      driver(world, seed, [this](Record& record) {
        if (auto* copy = std::get_if<FlagsRecord>(&record)) copy->flags = scene.flags;
        const auto actor = std::ranges::find(ids, yonder::id_of(record));
        if (actor != ids.end())
          dress(scene.actors[{static_cast<std::uint32_t>(actor - ids.begin())}], record);
      }) {
  for (const Actor& actor : scene.actors) {
    if (actor.part != Actor::Part::player) continue;
    PlayerRecord player = new_player(world, actor.name);
    player.kind = actor.kind;
    player.health = {world.kinds[actor.kind].prowess.stats[stat::health] * actor.health,
                     scene.start};
    player.location = actor.at.value_or(player.location);
    driver.admit(player);
  }
}

RecordId Set::id_of(ActorRef actor) const {
  const RoleRef role = scene.actors[actor].role;
  if (!role) return ids[actor.index];
  const SectorState& home = driver.sector(world.roles[role].home).state();
  for (const PostRecord& post : home.records.all<PostRecord>())
    if (post.role == role && post.holder) return post.holder;
  return {};
}

const SectorState* Set::state_of(RecordId id) const {
  const SectorRef owner = driver.owner_of(id);
  if (!owner) return nullptr;
  const SectorState& state = driver.sector(owner).state();
  return state.records.has(id) ? &state : nullptr;
}

const Body* Set::body_of(RecordId id) const {
  const SectorState* state = state_of(id);
  return state ? state->bodies.find(id) : nullptr;
}

std::optional<Location> Set::location_of(const Mark& mark) const {
  if (const auto* fixed = std::get_if<Location>(&mark)) return *fixed;
  const RecordId id = id_of(std::get<ActorRef>(mark));
  const SectorState* state = state_of(id);
  if (!state) return std::nullopt;
  return far::location_of(*state, id, driver.time());
}

std::vector<std::string> Set::names_of(RecordId id) const {
  std::vector<std::string> names;
  for (const ActorRef actor : scene.actors.refs())
    if (id && id_of(actor) == id) names.push_back(scene.actors[actor].name);
  if (const SectorState* state = state_of(id); state && names.empty())
    names.emplace_back(far::name_of(*state, id));
  return names;
}

}  // namespace yonder::scene
