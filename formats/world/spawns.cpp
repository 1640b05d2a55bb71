// Where monsters and players enter the world.
#include <fmt/core.h>

#include "formats/tiled/ground.h"
#include "formats/world/parts.h"
#include "sim/core/text.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_monsters = 5'000'000;
constexpr double default_player_respawn_s = 5;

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

// Either a place, or a tile of a map.
std::optional<Location> read_start(Loading& loading, const std::vector<MapSource>& maps,
                                   Value start) {
  const Atlas& atlas = loading.world.atlas;
  if (!start.is(Shape::mapping)) {
    const PlaceRef place = loading.find(start, atlas.places, "place");
    if (!place || atlas.places[place].spots.empty()) return std::nullopt;
    return Location{atlas.places[place].map, atlas.places[place].spots.front()};
  }
  Fields fields(start);
  const MapRef map = loading.find(fields.required("map"), atlas.maps, "map");
  const std::optional<std::int64_t> column = fields.required("x").integer(0, max_grid_side);
  const std::optional<std::int64_t> row = fields.required("z").integer(0, max_grid_side);
  if (!map || !maps[map.index].grid || !column || !row) return std::nullopt;

  const TileGrid& grid = *maps[map.index].grid;
  const Vec3 point =
      grid.centre_of({static_cast<std::int32_t>(*column), static_cast<std::int32_t>(*row)});
  const std::optional<Foothold> foothold = find_foothold(grid, {point, point}, dry_land);
  if (foothold && foothold->inside) return Location{map, point};
  const Tile nearest = foothold ? grid.tile_at(foothold->point) : Tile{};
  start.error(fmt::format(
      "players must start on dry land, and tile {},{} is not{}", *column, *row,
      foothold ? fmt::format("; the nearest is {},{}", nearest.column, nearest.row) : ""));
  return std::nullopt;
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

void load_players(Loading& loading, const std::vector<MapSource>& maps, Value players) {
  World& world = loading.world;
  Fields fields(players);
  world.players.kind = loading.find(fields.required("kind"), world.kinds, "kind");
  world.players.respawn_after = loading.span_of(fields.optional("respawn_after"),
                                                world.calendar.span_of(default_player_respawn_s));
  const Value written = fields.required("start");
  const std::optional<Location> start = read_start(loading, maps, written);
  if (!start || !world.players.kind) return;
  world.players.start = *start;
  const TileGrid& grid = *maps[start->map.index].grid;
  if (!grid.is_open(grid.tile_at(start->position), world.kinds[world.players.kind].areas))
    written.error("players start in an area that their kind may not enter");
}

}  // namespace yonder::formats
