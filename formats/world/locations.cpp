#include <fmt/core.h>

#include <algorithm>

#include "formats/tiled/ground.h"
#include "formats/world/levels.h"
#include "formats/world/parts.h"
#include "formats/yaml_maps.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::formats {
namespace {

std::optional<Location> read_point(Value written, Fields& fields, MapRef map,
                                   const std::optional<Box>& bounds) {
  const std::optional<float> x = fields.required("x").number(-max_distance_m, max_distance_m);
  const float y = fields.optional("y").number(-max_distance_m, max_distance_m).value_or(0);
  const std::optional<float> z = fields.required("z").number(-max_distance_m, max_distance_m);
  if (!x || !z || !bounds) return std::nullopt;
  const Vec3 point{*x, y, *z};
  if (bounds->nearest_to(point) == point) return Location{map, point};
  written.error(fmt::format("{} is not inside the map, which reaches from {} to {}",
                            spell_point(point), spell_point(bounds->min),
                            spell_point(bounds->max)));
  return std::nullopt;
}

}  // namespace

std::optional<Location> read_location(Loading& loading, const std::vector<MapSource>& maps,
                                      Value written) {
  const Atlas& atlas = loading.world.atlas;
  if (!written.is(Shape::mapping)) {
    const PlaceRef place = loading.find(written, atlas.places, "place");
    if (!place || atlas.places[place].spots.empty()) return std::nullopt;
    return Location{atlas.places[place].map, atlas.places[place].spots.front()};
  }
  Fields fields(written);
  const MapRef map = loading.find(fields.required("map"), atlas.maps, "map");
  if (map && atlas.maps[map].open_space)
    return read_point(written, fields, map, maps[map.index].space);
  if (map && atlas.maps[map].has_floors)
    return read_level_location(written, fields, map, maps[map.index]);
  const std::optional<std::int64_t> column = fields.required("x").integer(0, max_grid_side);
  const std::optional<std::int64_t> row = fields.required("z").integer(0, max_grid_side);
  if (!map || !maps[map.index].grid || !column || !row) return std::nullopt;

  const TileGrid& grid = *maps[map.index].grid;
  const Vec3 point =
      grid.centre_of({static_cast<std::int32_t>(*column), static_cast<std::int32_t>(*row)});
  const std::optional<Foothold> foothold = find_foothold(grid, {point, point}, dry_land);
  if (foothold && foothold->inside) return Location{map, point};
  const Tile nearest = foothold ? grid.tile_at(foothold->point) : Tile{};
  written.error(fmt::format(
      "this must be on dry land, and tile {},{} is not{}", *column, *row,
      foothold ? fmt::format("; the nearest is {},{}", nearest.column, nearest.row) : ""));
  return std::nullopt;
}

const RouteSource* find_route(Loading& loading, const MapSource& map, const std::string& name,
                              Value blamed) {
  const auto count = std::ranges::count(map.routes, name, &RouteSource::name);
  if (count == 1) return &*std::ranges::find(map.routes, name, &RouteSource::name);
  if (count > 1) {
    blamed.error(
        fmt::format("the map {} has several routes called {}", quote(map.name), quote(name)));
  } else if (loading.worth_reporting("place")) {
    std::vector<std::string> names(map.routes.size());
    std::ranges::transform(map.routes, names.begin(), &RouteSource::name);
    blamed.error("on the map " + quote(map.name) + ": " + unknown_name("route", name, names));
  }
  return nullptr;
}

}  // namespace yonder::formats
