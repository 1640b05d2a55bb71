// Pools, roles and people.
#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "formats/world/walks.h"

namespace yonder::formats {
namespace {

// People's routes cross any dry land, so their kinds must be free to.
KindRef find_persons_kind(Loading& loading, Value name) {
  const KindRef kind = loading.find(name, loading.world.kinds, "kind");
  const AreaMask areas = kind ? loading.world.kinds[kind].areas : dry_land;
  if (!areas.allows(AreaKind::ground) || !areas.allows(AreaKind::safe))
    name.error("the kind " + quote(name.node().text) +
               " needs the areas ground and safe to be a person's");
  return kind;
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
  if (pool.haunts.size() > 1 && loading.diagnostics.error_count() == 0)
    warn_unless_it_walks(world, world.kinds[pool.kinds.front().kind], definition);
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

void load_roles(Loading& loading) {
  World& world = loading.world;
  for (const Value definition : loading.yaml_definitions("roles.yaml", "role")) {
    Fields fields(definition);
    world.roles.add(
        {.name = definition.node().key,
         .home = loading.find(fields.required("home"), world.atlas.sectors, "sector"),
         .kind = find_persons_kind(loading, fields.optional("kind")),
         .chain = {.pools = loading.find_all(fields.optional("pool"), world.pools, "pool")}});
  }
}

void load_people(Loading& loading) {
  World& world = loading.world;
  for (const Value definition : loading.table_definitions("people.csv", "person")) {
    PersonDef person{.name = definition.node().key};
    Fields fields(definition);
    person.display_name = fields.optional("display_name").name().value_or(person.name);
    person.kind = find_persons_kind(loading, fields.required("kind"));
    person.home = loading.find(fields.required("home"), world.atlas.places, "place");
    person.roles = loading.find_all(fields.optional("roles"), world.roles, "role");
    world.people.add(std::move(person));
  }
}

}  // namespace

void load_society(Loading& loading) {
  World& world = loading.world;
  Walks walks(loading);
  load_activities(loading);
  for (const Value definition : loading.yaml_definitions("pools.yaml", "pool"))
    world.pools.add(read_pool(loading, walks, definition));
  load_roles(loading);
  load_people(loading);
  load_schedules(loading, walks);
}

}  // namespace yonder::formats
