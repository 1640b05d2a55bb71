// Where people stand, sit and lie in a place.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/spot_layout.h"
#include "formats/tiled/ground.h"
#include "formats/world/schedules.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_drawn_spots = 1000;
constexpr std::size_t fringe_spots = 16;
constexpr float fringe_tiles = 3;

// The middle of the tile, so that a point may be drawn anywhere in it.
Vec3 point_of(const TileGrid& grid, const ObjectSource& spot) {
  return grid.centre_of(grid.tile_at(spot.region.centre()));
}

// By type. It takes their tiles out of `free_tiles`.
std::map<std::string, std::vector<Vec3>> drawn_spots(Loading& loading, const MapSource& map,
                                                     const PlaceDef& place,
                                                     std::vector<Tile>& free_tiles) {
  std::map<std::string, std::vector<Vec3>> by_type;
  std::size_t count = 0;
  for (const ObjectSource& spot : map.spots) {
    if (!place.covers(spot.region.centre())) continue;
    loading.world.schedules.spot_types.add({spot.name});
    if (std::erase(free_tiles, map.grid->tile_at(spot.region.centre())) == 0) {
      loading.diagnostics.warning(
          spot.origin, fmt::format("this spot is left out of {}: it needs a tile to itself, of dry "
                                   "land that is joined to the place and outside portals",
                                   quote(place.name)));
    } else if (++count <= max_drawn_spots) {
      by_type[spot.name].push_back(point_of(*map.grid, spot));
    } else if (count == max_drawn_spots + 1) {
      loading.diagnostics.error(spot.origin, fmt::format("the place {} has more than {} spots",
                                                         quote(place.name), max_drawn_spots));
    }
  }
  return by_type;
}

// Around the place, and not behind a wall.
std::vector<Tile> tiles_around(const MapSource& map, const PlaceDef& place) {
  const TileGrid& grid = *map.grid;
  const Vec3 margin = Vec3(1, 0, 1) * (fringe_tiles * grid.tile_m);
  std::vector<Tile> tiles =
      open_tiles_in(grid, {place.region.min - margin, place.region.max + margin}, dry_land);
  std::erase_if(tiles, [&](Tile tile) {
    const Vec3 point = grid.centre_of(tile);
    const auto holds = [&](const ObjectSource& it) { return it.region.covers(point); };
    return place.covers(point) || std::ranges::any_of(map.portals, holds) ||
           !is_clear(grid, place.spots.front(), point, dry_land);
  });
  return tiles;
}

}  // namespace

void add_spots(Loading& loading, const MapSource& map, const std::vector<std::int32_t>& islands,
               PlaceRef place, std::vector<Tile> tiles) {
  Schedules& schedules = loading.world.schedules;
  const PlaceDef& drawn = loading.world.atlas.places[place];
  const TileGrid& grid = *map.grid;
  PlaceSpots& spots = schedules.spots.emplace_back();
  if (drawn.spots.empty()) return;
  const std::int32_t island = islands[grid.index_of(grid.tile_at(drawn.spots.front()))];
  std::erase_if(tiles, [&](Tile tile) { return islands[grid.index_of(tile)] != island; });

  const auto by_type = drawn_spots(loading, map, drawn, tiles);
  const Vec3 centre = drawn.region.centre();
  spots.plain =
      append_spots(spots, choose_spots(grid, islands, tiles, centre, schedules.rules.spots));
  for (const auto& [type, points] : by_type)
    spots.typed.emplace_back(schedules.spot_types.find(type), append_spots(spots, points));
  // Furniture fills the place.
  if (spots.plain.count == 0) spots.plain.count = static_cast<SpotNumber>(spots.points.size());
  spots.fringe = append_spots(
      spots, choose_spots(grid, islands, tiles_around(map, drawn), centre, fringe_spots));
  spots.points.shrink_to_fit();
}

void index_spots(World& world) {
  std::map<SectorRef, std::uint32_t> counts;
  for (const PlaceRef place : world.atlas.places.refs()) {
    PlaceSpots& spots = world.schedules.spots[place.index];
    spots.map = world.atlas.places[place].map;
    std::uint32_t& count = counts[world.atlas.sector_of(spots.map)];
    spots.spots_before = count;
    count += static_cast<std::uint32_t>(spots.points.size());
  }
}

void warn_of_stray_spots(Loading& loading, const MapSource& source, MapRef map) {
  const Atlas& atlas = loading.world.atlas;
  if (!source.has_all_places) return;
  for (const ObjectSource& spot : source.spots) {
    const auto covers = [&](PlaceRef place) {
      return atlas.places[place].covers(spot.region.centre());
    };
    if (std::ranges::none_of(atlas.maps[map].places, covers))
      loading.diagnostics.warning(spot.origin, "this spot is in no place, so nobody will use it");
  }
}

}  // namespace yonder::formats
