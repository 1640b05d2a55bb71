// Where monsters enter the world.
#include <fmt/core.h>

#include "formats/tiled/ground.h"
#include "formats/world/parts.h"
#include "sim/core/text.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_monsters = 5'000'000;

KindRef kind_for(Loading& loading, const SpawnSource& spawn, Value default_name,
                 KindRef default_kind) {
  const Catalog<KindDef>& kinds = loading.world.kinds;
  if (const KindRef kind = kinds.find(spawn.name)) return kind;
  if (!loading.worth_reporting("kind")) return {};
  if (!default_name) {
    loading.diagnostics.error(spawn.origin, unknown_name("kind", spawn.name, kinds.names()));
  } else if (default_kind) {
    loading.diagnostics.warning(
        spawn.origin,
        fmt::format("there is no kind {}, so this spawn uses {}{}", quote(spawn.name),
                    quote(kinds[default_kind].name), suggestion(spawn.name, kinds.names())));
  }
  return default_kind;
}

void add_spawn(Loading& loading, const SpawnSource& spawn, KindRef kind, MapRef map,
               const TileGrid& grid) {
  World& world = loading.world;
  const std::optional<Foothold> foothold =
      find_foothold(grid, spawn.region, world.kinds[kind].areas);
  if (!foothold) {
    loading.diagnostics.error(spawn.origin, "this map has no area that the kind " +
                                                quote(world.kinds[kind].name) + " may enter");
    return;
  }
  Box region{grid.bounds().nearest_to(spawn.region.min),
             grid.bounds().nearest_to(spawn.region.max)};
  if (!foothold->inside) {
    const Tile tile = grid.tile_at(foothold->point);
    loading.diagnostics.warning(spawn.origin,
                                fmt::format("this spawn covers no ground that is open "
                                            "to its kind, so it moves to tile {},{}",
                                            tile.column, tile.row));
    region = {foothold->point, foothold->point};
  } else if (region.min != spawn.region.min || region.max != spawn.region.max) {
    loading.diagnostics.warning(spawn.origin,
                                "this spawn reaches over the edge, and is cut to fit");
  }
  world.spawns.add({spawn.key, kind, map, region, foothold->point, spawn.count,
                    spawn.respawn.span(world.calendar)});
}

}  // namespace

void load_spawns(Loading& loading, const std::vector<MapSource>& maps, Value default_kind) {
  const KindRef fallback = loading.find(default_kind, loading.world.kinds, "kind");
  std::int64_t monsters = 0;
  for (const MapRef map : loading.world.atlas.maps.refs()) {
    for (const SpawnSource& spawn : maps[map.index].spawns) {
      if (const KindRef kind = kind_for(loading, spawn, default_kind, fallback))
        add_spawn(loading, spawn, kind, map, *maps[map.index].grid);
      if (monsters <= max_monsters && monsters + spawn.count > max_monsters) {
        loading.diagnostics.error(
            spawn.origin, fmt::format("a world may have {} monsters at most", max_monsters));
      }
      monsters += spawn.count;
    }
  }
}

}  // namespace yonder::formats
