// Who is in a scene.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "formats/scenes/reading.h"

namespace yonder::formats {
namespace {

using scene::Actor;

// By its identity, or by what the designer called it if that is enough.
SpawnRef find_spawn(const World& world, Value written) {
  const std::optional<std::string> name = written.name();
  if (!name) return {};
  if (const SpawnRef ref = world.spawns.find(*name)) return ref;
  std::vector<std::string> labels;
  std::vector<SpawnRef> found;
  for (const SpawnRef ref : world.spawns.refs()) {
    labels.push_back(world.spawns[ref].label);
    // In open space a spawn with `of` is labelled by its kind, and has its own name in its
    // identity.
    if (labels.back() == *name || world.spawns[ref].name.ends_with("#" + *name))
      found.push_back(ref);
  }
  if (found.size() == 1) return found.front();
  written.error(found.empty() ? unknown_name("spawn", *name, labels)
                              : fmt::format("{} spawns have this name; say which, such as {}",
                                            found.size(), quote(world.spawns[found[0]].name)));
  return {};
}

void read_slot(const World& world, Value name, Value slot, Actor& actor) {
  actor.spawn = find_spawn(world, name);
  if (!actor.spawn) return;
  const SpawnDef& spawn = world.spawns[actor.spawn];
  if (spawn.count == 0) name.error("this spawn has no monsters");
  actor.slot = slot.integer_or(0, spawn.count - 1, 0);
  // A rare variant may have another graph.
  if (spawn.rares.empty())
    actor.kind =
        actor.slot < std::ssize(spawn.first_kinds) ? spawn.first_kinds[actor.slot] : spawn.kind;
}

void read_performer(const SceneReading& reading, Value part, Fields& fields, Actor& actor) {
  actor.part = Actor::Part::performer;
  actor.quest = SceneReading::find(fields.required("quest"), reading.world.quests, "quest");
  if (!actor.quest) return;
  const QuestDef& quest = reading.world.quests[actor.quest];
  actor.in_quest = SceneReading::find(part, quest.parts, "part");
  if (!quest.of_the_world) actor.cast_for = reading.player(fields.required("for"));
}

void read_part(const SceneReading& reading, Value written, Fields& fields, Actor& actor) {
  const World& world = reading.world;
  const Value player = fields.optional("player");
  const Value monster = fields.optional("monster");
  const Value person = fields.optional("person");
  const Value spawn = fields.optional("spawn");
  const Value holder = fields.optional("holder");
  const Value part = fields.optional("part");
  if (std::ranges::count_if(std::array{player, monster, spawn, person, holder, part},
                            [](Value it) { return static_cast<bool>(it); }) != 1)
    written.error(
        "an actor needs exactly one of 'player', 'monster', 'spawn', 'person', 'holder' and "
        "'part'");
  if (monster || spawn) actor.part = Actor::Part::monster;
  if (person) actor.part = Actor::Part::person;
  if (holder) actor.part = Actor::Part::holder;
  actor.kind = SceneReading::find(player ? player : monster, world.kinds, "kind");
  actor.person = SceneReading::find(person, world.people, "person");
  actor.role = SceneReading::find(holder, world.roles, "role");
  if (spawn) read_slot(world, spawn, fields.optional("slot"), actor);
  if (part) read_performer(reading, part, fields, actor);
}

void check_footing(const World& world, const Actor& actor, Value at) {
  const KindRef kind = actor.person ? world.people[actor.person].kind : actor.kind;
  if (!kind || !actor.at) return;
  const auto space = world.atlas.maps[actor.at->map].terrain->make_space();
  if (!world.kinds[kind].areas.allows(space->area_at(actor.at->position)))
    at.error("that is not ground on which " + quote(world.kinds[kind].name) + " may stand");
}

void read_monster(const SceneReading& reading, Fields& fields, Actor& actor) {
  actor.respawn =
      fields.optional("respawn").duration().value_or(Duration{3600}).span(reading.world.calendar);
  const Value pack = fields.optional("pack");
  actor.pack = pack.name().value_or("");
  const Value squad = fields.optional("squad");
  actor.squad = SceneReading::find(squad, reading.world.tactics.squads, "squad");
  if (squad && !pack) squad.error("'squad' says what a 'pack' is, so give one");
  if (actor.pack.empty()) return;
  for (const Actor& other : reading.scene.actors) {
    if (other.pack != actor.pack) continue;
    if (actor.slot++ == 0 && other.at && actor.at && other.at->map != actor.at->map)
      pack.error("a pack keeps to one map, and " + quote(other.name) + " is on another");
  }
}

std::optional<Belongings> read_kit(const SceneReading& reading, Value carries, Value wears) {
  if (!carries && !wears) return std::nullopt;
  const Catalog<ItemDef>& items = reading.world.items;
  Belongings kit{.stocked_at = reading.scene.start};
  std::map<std::string, std::int64_t> counts;
  for (const Value entry : carries.entries()) {
    const std::string& item = entry.node().key;
    if (!items.find(item)) entry.error(unknown_name("item", item, items.names()));
    counts[item] = entry.integer(1, max_item_count - 1).value_or(1);
  }
  for (const Value name : wears.items()) {
    const ItemRef ref = SceneReading::find(name, items, "item");
    if (!ref) continue;
    const auto shares_slot = [&](const std::string& worn) {
      return items[items.find(worn)].slot == items[ref].slot;
    };
    if (items[ref].slot.empty() || std::ranges::any_of(kit.worn, shares_slot))
      name.error(quote(items[ref].name) + " has no slot of its own to be worn in");
    kit.worn.push_back(items[ref].name);
    ++counts[items[ref].name];
  }
  std::ranges::sort(kit.worn);
  kit.items.reserve(counts.size());
  for (const auto& [item, count] : counts) kit.items.push_back({item, count});
  return kit;
}

void read_player(const SceneReading& reading, Fields& fields, Actor& actor) {
  const std::int64_t levels = std::ssize(reading.world.players.experience) + 1;
  const Value level = fields.optional("level");
  if (level && parse_number(level.node().text).value_or(0) > static_cast<double>(levels))
    level.error(fmt::format(
        "this world's players stop at level {}; 'players.experience' in world.yaml sets the levels",
        levels));
  else
    actor.level = level.integer_or(1, levels, 1);
  actor.language = static_cast<Language>(
      fields.optional("language").one_of("language", reading.world.languages).value_or(0));
  const Value carries = fields.optional("carries");
  actor.kit = read_kit(reading, carries, fields.optional("wears"));
}

}  // namespace

Actor read_actor(const SceneReading& reading, Value written) {
  const World& world = reading.world;
  Actor actor{.name = written.node().key};
  if (actor.name == "none" || actor.name == "pile" || world.atlas.places.find(actor.name) ||
      world.containers.find(actor.name))
    written.error("an actor cannot be called 'none' or 'pile', or as a place or a container is");
  Fields fields(written);
  read_part(reading, written, fields, actor);
  if (actor.part == Actor::Part::holder || actor.part == Actor::Part::performer) return actor;

  const Value health = fields.optional("health");
  actor.health = health.fraction().value_or(1);
  if (actor.health == 0) health.refuse("above 0%");
  if (written.peek("spawn")) return actor;

  const bool is_monster = actor.part == Actor::Part::monster;
  const Value at = is_monster ? fields.required("at") : fields.optional("at");
  actor.at = reading.location(at);
  check_footing(world, actor, at);
  if (is_monster) read_monster(reading, fields, actor);
  if (actor.part == Actor::Part::player) read_player(reading, fields, actor);
  return actor;
}

}  // namespace yonder::formats
