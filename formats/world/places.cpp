// Places, portals, and the routes between them.
#include <fmt/core.h>

#include <algorithm>

#include "formats/levels/level_places.h"
#include "formats/space/space_places.h"
#include "formats/tiled/ground.h"
#include "formats/world/parts.h"
#include "formats/world/schedules.h"
#include "formats/yaml_maps.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_spots = 32;

std::optional<Foothold> foothold_on(const MapSource& map, const Box& region) {
  if (map.grid) return find_foothold(*map.grid, region, dry_land);
  if (map.level) return level_foothold(*map.level, region.centre(), dry_land);
  const Vec3 point = map.space->nearest_to(region.centre());
  return Foothold{point, point == region.centre()};
}

Vec3 aim_of(const PortalSource& portal, const MapSource& beyond) {
  if (portal.to_point) return *portal.to_point;
  return beyond.grid ? beyond.grid->centre_of(portal.to) : Vec3(portal.to.column, 0, portal.to.row);
}

std::string describe_detour(const MapSource& beyond, Vec3 aim, Vec3 arrival) {
  if (beyond.level) {
    return fmt::format("{} is not on dry floor of {}, so this portal leads to {}", spell_point(aim),
                       quote(beyond.name), spell_point(arrival));
  }
  if (!beyond.grid) {
    return fmt::format("{} is outside {}, so this portal leads to {}", spell_point(aim),
                       quote(beyond.name), spell_point(arrival));
  }
  const Vec3 wanted = glm::floor(aim / beyond.grid->tile_m);
  const Tile tile = beyond.grid->tile_at(arrival);
  return fmt::format("tile {:.0f},{:.0f} of {} is not dry land, so this portal leads to {},{}",
                     wanted.x, wanted.z, quote(beyond.name), tile.column, tile.row);
}

// Where the portal can be entered, and where it leads. Nothing when it is left out.
std::optional<PortalDef> link_portal(Loading& loading, const std::vector<MapSource>& sources,
                                     MapRef map, const PortalSource& portal) {
  const Atlas& atlas = loading.world.atlas;
  const auto warn = [&](std::string text) {
    loading.diagnostics.warning(portal.origin, std::move(text));
  };
  const MapRef to_map = atlas.maps.find(portal.to_map);
  if (!to_map) {
    warn("this portal is left out: " + unknown_name("map", portal.to_map, atlas.maps.names()));
    return std::nullopt;
  }
  const MapSource& beyond = sources[to_map.index];
  if (!beyond.grid && !beyond.space && !beyond.level) return std::nullopt;
  const Vec3 aim = aim_of(portal, beyond);
  const std::optional<Foothold> arrival = foothold_on(beyond, {aim, aim});
  const std::optional<Foothold> entry = foothold_on(sources[map.index], portal.region);
  if (!entry || !arrival) {
    warn("this portal is left out, as one of its maps has no dry land");
    return std::nullopt;
  }
  if (!entry->inside) warn("this portal covers no dry land, so it is entered from the nearest");
  if (!arrival->inside) warn(describe_detour(beyond, aim, arrival->point));
  // Whoever stands at the entry must be in the portal, however it was drawn.
  const Box region{glm::min(portal.region.min, entry->point),
                   glm::max(portal.region.max, entry->point)};
  PortalDef linked{portal.key, portal.name, map, region, entry->point, {to_map, arrival->point}};
  linked.reach_m = atlas.scaled(map, linked.reach_m);
  return linked;
}

// None, having said why, when its name is taken.
PlaceRef add_place(Loading& loading, const ObjectSource& source, PlaceDef place) {
  Atlas& atlas = loading.world.atlas;
  const PlaceRef ref = atlas.places.add(std::move(place));
  const MapRef map = atlas.places[atlas.places.find(source.name)].map;
  if (ref) {
    atlas.maps[map].places.push_back(ref);
  } else {
    loading.diagnostics.error(
        source.origin, fmt::format("there is a place {} on the map {} already", quote(source.name),
                                   quote(atlas.maps[map].name)));
  }
  return ref;
}

void add_places_in_space(Loading& loading, const MapSource& source, MapRef map) {
  World& world = loading.world;
  for (const ObjectSource& place : source.places) {
    if (const PlaceRef ref = add_place(loading, place, place_in_space(place, map)))
      world.schedules.spots.push_back(
          spots_in_space(source, world.atlas.places[ref], world.schedules));
  }
}

void add_places_on_level(Loading& loading, const MapSource& source, MapRef map) {
  World& world = loading.world;
  for (const ObjectSource& place : source.places) {
    if (const PlaceRef ref =
            add_place(loading, place, place_on_level(source, place, map, loading.diagnostics)))
      world.schedules.spots.push_back(
          spots_on_level(source, world.atlas.places[ref], world.schedules, loading.diagnostics));
  }
}

void add_places(Loading& loading, const MapSource& source, MapRef map) {
  if (source.places.empty()) return;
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
    if (const PlaceRef ref = add_place(loading, place, std::move(drawn)))
      add_spots(loading, source, islands, ref, std::move(tiles));
  }
}

}  // namespace

void load_places(Loading& loading, const std::vector<MapSource>& sources) {
  Atlas& atlas = loading.world.atlas;
  std::vector<std::vector<DrawnRoad>> roads;
  for (const MapRef map : atlas.maps.refs()) {
    if (atlas.maps[map].open_space)
      add_places_in_space(loading, sources[map.index], map);
    else if (atlas.maps[map].has_floors)
      add_places_on_level(loading, sources[map.index], map);
    else
      add_places(loading, sources[map.index], map);
    warn_of_stray_spots(loading, sources[map.index], map);
    roads.push_back(sources[map.index].roads);
    for (const PortalSource& source : sources[map.index].portals)
      if (std::optional<PortalDef> portal = link_portal(loading, sources, map, source))
        atlas.maps[map].portals.push_back(atlas.portals.add(std::move(*portal)));
  }
  index_spots(loading.world);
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
