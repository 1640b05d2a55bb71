#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/world/crowds.h"
#include "formats/world/parts.h"
#include "formats/world/vehicles.h"

namespace yonder::formats {
namespace {

constexpr double max_speed_m_per_s = 10'000;
constexpr double max_size_m = 1'000;

AreaMask read_areas(Value list) {
  if (!list) return dry_land;
  const std::array<std::string, 3> names{"ground", "water", "safe"};
  constexpr std::array kinds{AreaKind::ground, AreaKind::water, AreaKind::safe};
  const std::size_t errors = list.diagnostics().error_count();
  AreaMask areas;
  for (const Value item : list.items())
    if (const auto at = item.one_of("kind of area", names)) areas = areas.with(kinds[*at]);
  if (list.diagnostics().error_count() > errors) return dry_land.with(AreaKind::water);
  if (areas.bits == 0) list.error("'areas' needs one or more of ground, water and safe");
  return areas.bits == 0 ? dry_land : areas;
}

void read_speeds(Value definition, Fields& fields, KindDef& kind) {
  // Asked for only when it is there, so that it is never offered as a key.
  if (definition.peek("speed"))
    fields.optional("speed").error(
        "a kind has no 'speed'; give 'run_speed' or 'walk_speed', in metres a second");
  const Value walk = fields.optional("walk_speed");
  const Value run = fields.optional("run_speed");
  const std::optional<float> walk_m_per_s = walk.number(0.01, max_speed_m_per_s);
  const std::optional<float> run_m_per_s = run.number(0.01, max_speed_m_per_s);
  kind.walk_m_per_s =
      walk_m_per_s.value_or(std::min(kind.walk_m_per_s, run_m_per_s.value_or(INFINITY)));
  kind.run_m_per_s = run_m_per_s.value_or(std::max(kind.run_m_per_s, kind.walk_m_per_s));
  if (kind.run_m_per_s < kind.walk_m_per_s) run.error("'run_speed' is below 'walk_speed'");
}

void read_life(Loading& loading, Fields& fields, KindDef& kind) {
  const Value shortest = fields.optional("shortest_life");
  const Value longest = fields.optional("longest_life");
  const std::size_t errors = loading.diagnostics.error_count();
  kind.shortest_life = loading.span_of(shortest, loading.span_of(longest));
  kind.longest_life = loading.span_of(longest, kind.shortest_life);
  if (loading.diagnostics.error_count() > errors) return;
  if (kind.longest_life < kind.shortest_life)
    longest.error("'longest_life' is shorter than 'shortest_life'");
  else if (kind.shortest_life < game_minute)
    (shortest ? shortest : longest)
        .refuse("1 game minute or more, or left out for an endless life");
}

KindDef read_kind(Loading& loading, Value definition) {
  World& world = loading.world;
  KindDef kind{.name = definition.node().key};
  Fields fields(definition);
  read_prowess(loading, fields, kind);
  kind.faction = read_faction(loading, fields.optional("faction"));
  read_temper(loading, fields, kind);
  read_spoils(loading, fields, kind);
  kind.manners = read_manners(loading, fields);
  read_speeds(definition, fields, kind);
  kind.radius_m = fields.optional("radius").number(0.05, max_size_m).value_or(kind.radius_m);
  kind.height_m = fields.optional("height").number(0.1, max_size_m).value_or(kind.height_m);
  kind.areas = read_areas(fields.optional("areas"));
  kind.graph = read_brain(loading, fields.optional("graph"), "a kind's graph");
  kind.vehicle = read_vehicle(fields.optional("vehicle"), kind, world.calendar);
  kind.light_routine = fields.optional("routine").one_of(
                           "routine", std::vector<std::string>{"graph", "light"}) == 1U;
  kind.scenarios = loading.find_all(fields.optional("scenarios"), world.scenarios, "scenario");
  if (!fields.optional("skills") && kind.temper.disposition != Disposition::timid &&
      runs_leaf(world, kind, "attack"))
    definition.warning("this kind's graph attacks, but it has no skills to attack with");
  read_life(loading, fields, kind);
  kind.specialisation = fields.optional("specialisation").name().value_or("");
  kind.talk_m = fields.optional("talk_range").number(1, max_distance_m).value_or(0);
  kind.succeeds = fields.optional("succeeds").boolean().value_or(true);
  kind.is_protected = fields.optional("protected").boolean().value_or(false);
  const Value recruitable = fields.optional("recruitable");
  kind.recruitable = recruitable.boolean().value_or(false);
  if (kind.recruitable && loading.diagnostics.error_count() == 0 &&
      !runs_leaf(world, kind, "go_to_ward"))
    recruitable.warning(
        "this kind's graph never runs 'go_to_ward', so it would not follow a player");
  loading.kind_definitions.push_back(definition);
  return kind;
}

}  // namespace

GraphRef read_brain(Loading& loading, Value name, const std::string& whose) {
  const GraphRef ref = loading.find(name, loading.world.graphs, "graph");
  if (!ref) return ref;
  for (const graph::Variable& variable : loading.world.graphs[ref].graph.blackboard()) {
    if (variable.required)
      name.error(whose + " needs a default for its parameter " + quote(variable.name));
  }
  return ref;
}

bool runs_leaf(const World& world, const KindDef& kind, std::string_view leaf) {
  return kind.graph && std::ranges::count(world.graphs[kind.graph].graph.nodes(), leaf,
                                          &graph::NodeInfo::kind) > 0;
}

std::vector<Value> load_kinds(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("kinds.yaml", "kind"))
    loading.world.kinds.add(read_kind(loading, definition));
  std::vector<Value> rows = loading.table_definitions("kinds.csv", "kind");
  for (const Value row : rows)
    if (!loading.world.kinds.add(read_kind(loading, row)))
      row.error("the kind " + quote(row.node().key) + " is in kinds.yaml too");
  return rows;
}

std::set<KindRef> kinds_of_folk(const World& world) {
  std::set<KindRef> kinds(world.players.kinds.begin(), world.players.kinds.end());
  kinds.insert(world.players.kind);
  for (const PersonDef& person : world.people) kinds.insert(person.kind);
  for (const PoolDef& pool : world.pools)
    for (const PoolKind& sort : pool.kinds) kinds.insert(sort.kind);
  for (const RoleDef& role : world.roles) kinds.insert(role.kind);
  return kinds;
}

void bar_monsters_from_safe_ground(World& world) {
  const std::set<KindRef> welcome = kinds_of_folk(world);
  for (const KindRef kind : world.kinds.refs()) {
    if (!world.kinds[kind].temper.states_areas && !welcome.contains(kind))
      world.kinds[kind].areas = AreaMask{}.with(AreaKind::ground);
  }
}

void warn_of_unused_kinds(const World& world, const std::vector<Value>& rows, Value default_kind) {
  std::set<KindRef> used{world.players.kind, world.kinds.find(default_kind.name().value_or(""))};
  used.insert(world.players.kinds.begin(), world.players.kinds.end());
  const auto mark = [&](const auto& users) {
    for (const auto& user : users) used.insert(user.kind);
  };
  mark(world.spawns);
  for (const SkillDef& skill : world.skills) used.insert(skill.summons.kind);
  for (const SpawnDef& spawn : world.spawns) {
    mark(spawn.rares);
    used.insert(spawn.first_kinds.begin(), spawn.first_kinds.end());
  }
  for (const auto& [sector, pacing] : world.director.pacing) {
    mark(pacing.waves);
    mark(pacing.peaks);
  }
  mark(world.people);
  for (const PoolDef& pool : world.pools) mark(pool.kinds);
  mark(world.roles);
  for (const Value row : rows)
    if (!used.contains(world.kinds.find(row.node().key)))
      row.warning("nothing in the world is of the kind " + quote(row.node().key));
}

}  // namespace yonder::formats
