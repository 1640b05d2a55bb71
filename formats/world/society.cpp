// Activities, pools, roles, schedules and people.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/table.h"
#include "formats/world/parts.h"
#include "formats/world/walks.h"

namespace yonder::formats {
namespace {

// The rows of schedules.csv that are sound: by role, and then by the time of day.
using ScheduleRows = std::map<RoleRef, std::map<GameSpan, std::pair<ScheduleEntry, Value>>>;

// People's routes cross any dry land, so their kinds must be free to.
KindRef find_persons_kind(Loading& loading, Value name) {
  const KindRef kind = loading.find(name, loading.world.kinds, "kind");
  const AreaMask areas = kind ? loading.world.kinds[kind].areas : dry_land;
  if (!areas.allows(AreaKind::ground) || !areas.allows(AreaKind::safe))
    name.error("the kind " + quote(name.node().text) +
               " needs the areas ground and safe to be a person's");
  return kind;
}

// Far people keep their schedules by themselves, and near ones only by their graph.
void warn_unless_it_walks(const Loading& loading, KindRef kind, Value where) {
  const World& world = loading.world;
  if (kind && loading.diagnostics.error_count() == 0 &&
      !runs_leaf(world, world.kinds[kind], "follow_schedule")) {
    where.warning(
        "the kind " + quote(world.kinds[kind].name) +
        " will stand still while a player is near: give it a graph with 'follow_schedule'");
  }
}

void load_activities(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("activities.yaml", "activity")) {
    const Fields none(definition);
    loading.world.activities.add({definition.node().key});
  }
}

// A pace of change that would flood the queue of far events is a slip of the unit.
GameSpan read_interval(const Loading& loading, Value value, GameSpan fallback) {
  const GameSpan span = loading.span_of(value, value ? game_minute : fallback);
  if (span < game_minute) value.refuse("1 game minute or more");
  return span;
}

PoolDef read_pool(Loading& loading, Walks& walks, Value definition) {
  const World& world = loading.world;
  PoolDef pool{.name = definition.node().key};
  Fields fields(definition);
  pool.kinds = {{find_persons_kind(loading, fields.required("kind"))}};
  pool.size =
      static_cast<std::int32_t>(fields.required("size").integer(0, max_pool_size).value_or(0));
  const Value entry = fields.required("entry");
  pool.entry = loading.find(entry, world.atlas.places, "place");
  pool.refill = read_interval(loading, fields.optional("refill"), GameSpan{});
  pool.stay = read_interval(loading, fields.optional("stay"), 2 * game_hour);
  pool.activity = loading.find(fields.optional("activity"), world.activities, "activity");

  const Value haunts = fields.optional("haunts");
  pool.haunts = loading.find_all(haunts, world.atlas.places, "place");
  if (pool.haunts.size() > 1) warn_unless_it_walks(loading, pool.kinds.front().kind, definition);
  if (pool.haunts.empty()) pool.haunts = {pool.entry};
  std::vector<Stop> round;
  round.reserve(pool.haunts.size());
  for (const PlaceRef haunt : pool.haunts) round.push_back({haunt, haunts});
  walks.check_round(round);
  walks.check(pool.entry, pool.haunts.front(), entry);

  for (const Value name : fields.optional("names").items())
    pool.names.push_back(name.name().value_or(""));
  if (pool.names.empty()) pool.names = {pool.name};
  return pool;
}

// Returns where each role was defined.
std::vector<Value> load_roles(Loading& loading) {
  World& world = loading.world;
  std::vector<Value> definitions = loading.yaml_definitions("roles.yaml", "role");
  for (const Value definition : definitions) {
    Fields fields(definition);
    world.roles.add(
        {.name = definition.node().key,
         .home = loading.find(fields.required("home"), world.atlas.sectors, "sector"),
         .kind = find_persons_kind(loading, fields.optional("kind")),
         .chain = {.pools = loading.find_all(fields.optional("pool"), world.pools, "pool")}});
  }
  return definitions;
}

ScheduleRows read_schedule_rows(Loading& loading) {
  const World& world = loading.world;
  const std::string file = "schedules.csv";
  std::optional<Table> table;
  if (loading.has_file(file)) table = load_table(loading.folder, file, "role", loading.diagnostics);
  if (!table) return {};
  ScheduleRows rows;
  for (const Value row : loading.keep(std::move(table->rows)).items()) {
    Fields fields(row);
    const RoleRef role = loading.find(fields.required("role"), world.roles, "role");
    const std::optional<GameSpan> from = fields.required("from").time_of_day();
    const PlaceRef place = loading.find(fields.required("place"), world.atlas.places, "place");
    const ActivityRef activity =
        loading.find(fields.required("activity"), world.activities, "activity");
    if (!role || !from || !place) continue;
    const auto [first, added] =
        rows[role].try_emplace(*from, ScheduleEntry{*from, place, activity}, row);
    if (!added) {
      row.error(fmt::format("the role {} has a row for this time already, on line {}",
                            quote(world.roles[role].name),
                            first->second.second.node().origin.line));
    }
  }
  return rows;
}

void load_people(Loading& loading, Walks& walks) {
  World& world = loading.world;
  for (const Value definition : loading.table_definitions("people.csv", "person")) {
    PersonDef person{.name = definition.node().key};
    Fields fields(definition);
    person.display_name = fields.optional("display_name").name().value_or(person.name);
    person.kind = find_persons_kind(loading, fields.required("kind"));
    person.home = loading.find(fields.required("home"), world.atlas.places, "place");
    person.roles = loading.find_all(fields.optional("roles"), world.roles, "role");
    for (const RoleRef role : person.roles) {
      if (const std::vector<ScheduleEntry>& day = world.roles[role].schedule; !day.empty()) {
        walks.check(person.home, day.front().place, definition);
        warn_unless_it_walks(loading, person.kind, definition);
      }
    }
    world.people.add(std::move(person));
  }
}

PlaceRef place_at(const std::vector<ScheduleEntry>& schedule, GameSpan time) {
  const auto next = std::ranges::upper_bound(schedule, time, {}, &ScheduleEntry::from);
  return (next == schedule.begin() ? schedule.back() : *std::prev(next)).place;
}

void warn_of_crowds(const World& world, const ScheduleRows& rows) {
  std::map<RoleRef, std::size_t> followers;
  for (const PersonDef& person : world.people) {
    const auto role =
        std::ranges::find_if(person.roles, [&](RoleRef ref) { return rows.contains(ref); });
    if (role != person.roles.end()) ++followers[*role];
  }
  for (const auto& [role, count] : followers) {
    for (const auto& [from, row] : rows.at(role)) {
      const PlaceDef& place = world.atlas.places[row.first.place];
      std::size_t due = 0;
      for (const auto& [other, others] : followers)
        if (place_at(world.roles[other].schedule, from) == row.first.place) due += others;
      if (!place.spots.empty() && due > place.spots.size()) {
        row.second.warning(fmt::format("{} people are due at {}, which has spots for {}", due,
                                       quote(place.name), place.spots.size()));
      }
    }
  }
}

}  // namespace

void load_society(Loading& loading) {
  World& world = loading.world;
  Walks walks(loading);
  load_activities(loading);
  for (const Value definition : loading.yaml_definitions("pools.yaml", "pool"))
    world.pools.add(read_pool(loading, walks, definition));
  const std::vector<Value> roles = load_roles(loading);

  const ScheduleRows rows = read_schedule_rows(loading);
  for (const auto& [ref, day] : rows) {
    RoleDef& role = world.roles[ref];
    std::vector<Stop> round;
    for (const auto& [from, row] : day) {
      role.schedule.push_back(row.first);
      round.push_back({row.first.place, row.second});
    }
    walks.check_round(round);
    for (const PoolRef pool : role.chain.pools)
      walks.check(world.pools[pool].haunts.front(), round.front().place, roles[ref.index]);
  }
  load_people(loading, walks);
  warn_of_crowds(world, rows);
}

}  // namespace yonder::formats
