#include "formats/world/schedules.h"
#include "formats/world/society.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_share = 1'000'000;

std::vector<PoolKind> read_kinds(Loading& loading, Value written) {
  if (!written.is(Shape::mapping)) return {{find_persons_kind(loading, written)}};
  std::vector<PoolKind> kinds;
  for (const Value entry : written.entries()) {
    Node name = entry.node();
    name.shape = Shape::scalar;
    name.text = name.key;
    kinds.push_back({find_persons_kind(loading, loading.keep(std::move(name))),
                     entry.integer_or(1, max_share, 1)});
  }
  if (kinds.empty()) written.error("'kind' needs one or more kinds");
  return kinds;
}

PoolDef read_pool(Loading& loading, Walks& walks, Value definition) {
  const World& world = loading.world;
  PoolDef pool{.name = definition.node().key};
  Fields fields(definition);
  pool.kinds = read_kinds(loading, fields.required("kind"));
  pool.size = fields.required("size").integer_or(0, max_pool_size, 0);
  const Value entry = fields.required("entry");
  pool.entry = loading.find(entry, world.atlas.places, "place");
  pool.refill = read_interval(loading, fields.optional("refill"), GameSpan{});
  pool.stay = read_interval(loading, fields.optional("stay"), 2 * game_hour);
  pool.activity = loading.find(fields.optional("activity"), world.activities, "activity");

  const Value haunts = fields.optional("haunts");
  pool.haunts = loading.find_all(haunts, world.atlas.places, "place");
  if (pool.haunts.size() > 1 && loading.diagnostics.error_count() == 0)
    for (const PoolKind& sort : pool.kinds)
      if (sort.kind) warn_unless_it_walks(world, world.kinds[sort.kind], definition);
  if (pool.haunts.empty()) pool.haunts = {pool.entry};
  std::vector<Stop> round;
  round.reserve(pool.haunts.size());
  for (const PlaceRef haunt : pool.haunts) round.push_back({haunt, haunts});
  walks.check_round(round);
  walks.check(pool.entry, pool.haunts.front(), entry);

  pool.names = read_names(fields.optional("names"));
  pool.surnames = read_names(fields.optional("surnames"));
  if (pool.names.empty()) pool.names = {pool.name};
  return pool;
}

}  // namespace

void load_pools(Loading& loading, Walks& walks) {
  for (const Value definition : loading.yaml_definitions("pools.yaml", "pool"))
    loading.world.pools.add(read_pool(loading, walks, definition));
}

}  // namespace yonder::formats
