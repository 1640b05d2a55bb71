#include "sim/scene/set.h"

#include <algorithm>

#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/far/travel.h"
#include "sim/items/gear.h"
#include "sim/society/people.h"
#include "sim/society/quests/casting.h"
#include "sim/society/quests/gazette.h"
#include "sim/society/quests/standpoint.h"

namespace yonder::scene {
namespace {

std::string spawn_name(const Actor& actor) {
  return actor.pack.empty() ? "scene#" + actor.name : "pack#" + actor.pack;
}

void leave_out_extras(const Scene& scene, World& world) {
  for (const SpawnRef spawn : world.spawns.refs()) {
    if (!scene.with_monsters && std::ranges::count(scene.actors, spawn, &Actor::spawn) == 0)
      world.spawns[spawn].count = 0;
  }
  if (!scene.with_pools)
    for (const PoolRef pool : world.pools.refs()) world.pools[pool].size = 0;
  if (!scene.with_monsters || !scene.with_people)
    for (const EventRef event : world.events.refs()) world.events[event].timing = {};
  for (const QuestRef quest : world.quests.refs()) world.quests[quest].starts.reset();
  if (scene.with_people) return;
  for (const PersonRef person : world.people.refs()) world.people[person].absent = true;
  for (const Actor& actor : scene.actors)
    if (actor.person) world.people[actor.person].absent = false;
}

// A pack is one spawn, which grows to hold each member.
void add_to_spawn(const Actor& actor, World& world) {
  const auto [map, point] = *actor.at;
  world.spawns.add({.name = spawn_name(actor),
                    .kind = actor.kind,
                    .map = map,
                    .region = {point, point},
                    .fallback = point,
                    .count = 0,
                    .respawn = actor.respawn,
                    .linked = !actor.pack.empty()});
  SpawnDef& spawn = world.spawns[world.spawns.find(spawn_name(actor))];
  spawn.region = {glm::min(spawn.region.min, point), glm::max(spawn.region.max, point)};
  spawn.first_kinds.push_back(actor.kind);
  if (actor.squad) spawn.squad = actor.squad;
  ++spawn.count;
}

World world_for(const Scene& scene, World world) {
  world.calendar.start = scene.start;
  if (!scene.caps.empty()) world.players.caps = scene.caps;
  leave_out_extras(scene, world);
  for (const auto& [kind, stat, value] : scene.stats) world.kinds[kind].prowess.stats[stat] = value;
  for (const Actor& actor : scene.actors)
    if (actor.part == Actor::Part::monster && !actor.spawn) add_to_spawn(actor, world);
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

// As far toward a random point of the square as it could walk straight.
void scatter(const World& world, float within_m, std::uint64_t seed, KindRef kind,
             MonsterRecord& monster) {
  Random random{hash_of(seed, monster.id.value, "scatter")};
  const Vec3 offset{random.between(-within_m, within_m), 0, random.between(-within_m, within_m)};
  auto& [map, position] = monster.location;
  position = world.atlas.maps[map].terrain->make_space()->move(position, position + offset,
                                                               world.kinds[kind].areas);
}

PlayerRecord cast_player(const World& world, const Actor& actor) {
  PlayerRecord player = new_player(world, actor.name);
  player.kind = actor.kind;
  player.level = actor.level;
  player.experience = actor.level > 1 ? world.players.experience.at(actor.level - 2) : 0;
  player.location = actor.at.value_or(player.location);
  player.belongings = actor.kit.value_or(player.belongings);
  Belongings dressed = player.belongings;
  if (!actor.kit)
    for (const ItemRef item : world.kinds[actor.kind].spoils.wears)
      dressed.worn.push_back(world.items[item].name);
  const Stats stats = stats_of(world, actor.kind, actor.level, items::gear_of(world, dressed));
  player.health = {stats[stat::health] * actor.health, world.calendar.start};
  return player;
}

// None for a holder or a performer, who is nobody in particular.
RecordId fixed_id(const World& whole, const Actor& actor) {
  switch (actor.part) {
    case Actor::Part::player: return player_id(actor.name);
    case Actor::Part::monster:
      return far::monster_id(actor.spawn ? whole.spawns[actor.spawn].name : spawn_name(actor),
                             actor.slot);
    case Actor::Part::person: return founder_id(whole.people[actor.person]);
    case Actor::Part::holder:
    case Actor::Part::performer: break;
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
      driver(world, seed, [this, seed](Record& record) {
        if (auto* copy = std::get_if<FlagsRecord>(&record)) copy->flags = scene.flags;
        const auto actor = std::ranges::find(ids, yonder::id_of(record));
        if (actor == ids.end()) return;
        const Actor& part = scene.actors[{static_cast<std::uint32_t>(actor - ids.begin())}];
        dress(part, record);
        auto* monster = std::get_if<MonsterRecord>(&record);
        if (monster && part.at && scene.scatter_m > 0)
          scatter(world, scene.scatter_m, seed, part.kind, *monster);
      }) {
  driver.tempo.thrifty = scene.thrifty;
  for (const Actor& actor : scene.actors) {
    if (actor.part != Actor::Part::player) continue;
    const PlayerRecord player = cast_player(world, actor);
    for (const auto& [item, count] : player.belongings.items)
      kits.push_back({scene.start, {}, player.id, item, count, "outfit"});
    driver.admit(player);
  }
}

RecordId Set::performer_id(const Actor& actor) const {
  const QuestDef& quest = world.quests[actor.quest];
  const QuestCast* cast = nullptr;
  if (const PlayerRecord* owner = actor.cast_for ? player(ids[actor.cast_for.index]) : nullptr) {
    if (const JournalEntry* entry = society::entry_of(*owner, quest.name)) cast = &entry->cast;
  } else if (const QuestRun* run =
                 society::run_of(driver.sector(quest.sector).state().records, quest.name)) {
    cast = &run->cast;
  }
  const Performer* performer = cast ? society::performer_of(quest, *cast, actor.in_quest) : nullptr;
  return performer ? performer->person : RecordId{};
}

RecordId Set::id_of(ActorRef actor) const {
  if (scene.actors[actor].quest) return performer_id(scene.actors[actor]);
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

const PlayerRecord* Set::player(RecordId id) const {
  const SectorState* state = state_of(id);
  return state ? state->records.find<PlayerRecord>(id) : nullptr;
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
  if (id.type() != RecordType::minion) return names;
  for (const SectorRef sector : world.atlas.sectors.refs())
    if (const Body* minion = driver.sector(sector).state().bodies.find(id))
      names.push_back(world.kinds[minion->kind].name);
  return names;
}

RecordId Set::find(const Source& source, RecordId player) const {
  const SectorState* state = state_of(player);
  if (!state) return {};
  const Location here = far::location_of(*state, player, driver.time());
  const RecordId dead = source.corpse ? id_of(source.corpse) : RecordId{};
  const auto is_it = [&](const ContainerRecord& it) {
    if (source.container) {
      const ContainerDef& placed = world.containers[source.container];
      return it.sort == placed.sort && it.name == placed.name;
    }
    if (!source.corpse) return it.sort == ContainerSort::pile;
    return it.sort == ContainerSort::corpse &&
           std::ranges::any_of(driver.ledger(), [&](const Death& death) {
             return death.victim == dead && death.victim_name == it.name &&
                    death.location == it.location;
           });
  };
  RecordId nearest;
  float nearest_m = INFINITY;
  for (const ContainerRecord& container : state->records.all<ContainerRecord>()) {
    const float distance_m = glm::distance(container.location.position, here.position);
    if (container.location.map != here.map || distance_m >= nearest_m || !is_it(container))
      continue;
    nearest = container.id;
    nearest_m = distance_m;
  }
  return nearest;
}

}  // namespace yonder::scene
