// Places, portals, and the routes between them.
#include <fmt/core.h>

#include <algorithm>

#include "formats/tiled/ground.h"
#include "formats/world/parts.h"
#include "formats/world/schedules.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_spots = 32;

// Where the portal can be entered, and where it leads. Nothing when it is left out.
std::optional<PortalDef> link_portal(Loading& loading, const std::vector<MapSource>& sources,
                                     MapRef map, const PortalSource& portal) {
  const Catalog<MapDef>& maps = loading.world.atlas.maps;
  const auto warn = [&](std::string text) {
    loading.diagnostics.warning(portal.origin, std::move(text));
  };
  const MapRef to_map = maps.find(portal.to_map);
  if (!to_map) {
    warn("this portal is left out: " + unknown_name("map", portal.to_map, maps.names()));
    return std::nullopt;
  }
  const std::optional<TileGrid>& beyond = sources[to_map.index].grid;
  if (!beyond) return std::nullopt;
  const Vec3 aim = beyond->centre_of(portal.to);
  const std::optional<Foothold> arrival = find_foothold(*beyond, {aim, aim}, dry_land);
  const std::optional<Foothold> entry =
      find_foothold(*sources[map.index].grid, portal.region, dry_land);
  if (!entry || !arrival) {
    warn("this portal is left out, as one of its maps has no dry land");
    return std::nullopt;
  }
  if (!entry->inside) warn("this portal covers no dry land, so it is entered from the nearest");
  if (!arrival->inside) {
    const Tile tile = beyond->tile_at(arrival->point);
    warn(fmt::format("tile {},{} of {} is not dry land, so this portal leads to {},{}",
                     portal.to.column, portal.to.row, quote(portal.to_map), tile.column, tile.row));
  }
  // Whoever stands at the entry must be in the portal, however it was drawn.
  const Box region{glm::min(portal.region.min, entry->point),
                   glm::max(portal.region.max, entry->point)};
  return PortalDef{portal.key, portal.name, map, region, entry->point, {to_map, arrival->point}};
}

void add_places(Loading& loading, const MapSource& source, MapRef map) {
  if (source.places.empty()) return;
  Atlas& atlas = loading.world.atlas;
  const TileGrid& grid = *source.grid;
  const std::vector<std::int32_t> islands = number_islands(grid);
  for (const ObjectSource& place : source.places) {
    std::vector<Tile> tiles = open_tiles_in(grid, place.region, dry_land);
    PlaceDef drawn{
        .name = place.name, .map = map, .region = place.region, .outline = place.corners};
    std::erase_if(tiles, [&](Tile tile) {
      if (!drawn.outline.empty() && !drawn.covers(grid.centre_of(tile))) return true;
      return std::ranges::any_of(source.portals, [&](const PortalSource& portal) {
        return portal.region.covers(grid.centre_of(tile));
      });
    });
    if (tiles.empty()) {
      loading.diagnostics.error(
          place.origin,
          "the place " + quote(place.name) + " has no dry land to stand on, outside its portals");
    }
    drawn.spots = choose_spots(grid, islands, tiles, place.region.centre(), max_spots);
    const PlaceRef ref = atlas.places.add(std::move(drawn));
    if (ref) {
      atlas.maps[map].places.push_back(ref);
      add_spots(loading, source, islands, ref, std::move(tiles));
    } else {
      const MapRef other = atlas.places[atlas.places.find(place.name)].map;
      loading.diagnostics.error(
          place.origin, fmt::format("there is a place {} on the map {} already", quote(place.name),
                                    quote(atlas.maps[other].name)));
    }
  }
}

}  // namespace

void load_places(Loading& loading, const std::vector<MapSource>& sources) {
  Atlas& atlas = loading.world.atlas;
  std::vector<std::vector<DrawnRoad>> roads;
  for (const MapRef map : atlas.maps.refs()) {
    add_places(loading, sources[map.index], map);
    warn_of_stray_spots(loading, sources[map.index], map);
    roads.push_back(sources[map.index].roads);
    for (const PortalSource& source : sources[map.index].portals)
      if (std::optional<PortalDef> portal = link_portal(loading, sources, map, source))
        atlas.maps[map].portals.push_back(atlas.portals.add(std::move(*portal)));
  }
  const bool sound =
      !loading.incomplete.contains("place") &&
      std::ranges::all_of(atlas.maps, [](const MapDef& map) { return map.terrain != nullptr; }) &&
      std::ranges::none_of(atlas.places, [](const PlaceDef& place) { return place.spots.empty(); });
  if (sound)
    loading.world.routes = RouteGraph(atlas, roads, loading.world.schedules.rules.off_road_cost);
  else
    loading.incomplete.insert("route");
}

}  // namespace yonder::formats
