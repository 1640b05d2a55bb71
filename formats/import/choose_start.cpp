#include "formats/import/choose_start.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "formats/tiled/ground.h"

namespace yonder::formats {
namespace {

constexpr int short_walk_tiles = 25;
constexpr float enough_monsters = 30;  // more would only mob a newcomer
constexpr int elbow_room_tiles = 4;    // from a portal, so that nobody stumbles into it

using Island = std::pair<std::size_t, std::int32_t>;  // a map, and a number within it

struct StartSurvey {
  std::vector<std::int32_t> islands;  // by tile, as are these two
  std::vector<float> monsters;        // on average
  std::vector<bool> is_portal;
  std::vector<Tile> candidates;
};

std::optional<Tile> tile_for(const TileGrid& grid, const Box& region) {
  const std::optional<Foothold> foothold = find_foothold(grid, region, dry_land);
  return foothold ? std::optional(grid.tile_at(foothold->point)) : std::nullopt;
}

StartSurvey survey(const MapSource& map) {
  const TileGrid& grid = *map.grid;
  StartSurvey result{number_islands(grid), std::vector<float>(grid.tiles.size()),
                     std::vector<bool>(grid.tiles.size())};
  for (const SpawnSource& spawn : map.spawns) {
    const std::vector<Tile> tiles = open_tiles_in(grid, spawn.region, dry_land);
    for (const Tile tile : tiles)
      result.monsters[grid.index_of(tile)] +=
          static_cast<float>(spawn.count.value_or(1)) / static_cast<float>(tiles.size());
  }
  // A sample of the tiles is enough to choose from.
  constexpr int stride = 8;
  for (const Tile tile : open_tiles_in(grid, grid.bounds(), dry_land))
    if (tile.column % stride == 0 && tile.row % stride == 0) result.candidates.push_back(tile);
  if (const std::optional<Tile> centre = tile_for(grid, grid.bounds()))
    result.candidates.push_back(*centre);
  return result;
}

// Marks the portals' entries, and adds their arrivals to the candidates.
std::multimap<Island, Island> link(const std::vector<MapSource>& maps,
                                   std::vector<StartSurvey>& surveys) {
  std::multimap<Island, Island> links;
  for (std::size_t from = 0; from < maps.size(); ++from) {
    for (const PortalSource& portal : maps[from].portals) {
      const std::size_t to =
          std::ranges::find(maps, portal.to_map, &MapSource::name) - maps.begin();
      if (to == maps.size()) continue;
      const Vec3 aim = maps[to].grid->centre_of(portal.to);
      const std::optional<Tile> entry = tile_for(*maps[from].grid, portal.region);
      const std::optional<Tile> arrival = tile_for(*maps[to].grid, {aim, aim});
      if (!entry || !arrival) continue;
      const std::size_t entry_index = maps[from].grid->index_of(*entry);
      surveys[from].is_portal[entry_index] = true;
      surveys[to].candidates.push_back(*arrival);
      links.emplace(Island{from, surveys[from].islands[entry_index]},
                    Island{to, surveys[to].islands[maps[to].grid->index_of(*arrival)]});
    }
  }
  return links;
}

std::size_t count_maps_from(Island start, const std::multimap<Island, Island>& links) {
  std::set<Island> seen{start};
  std::set<std::size_t> maps;
  for (std::vector<Island> open{start}; !open.empty();) {
    const Island island = open.back();
    open.pop_back();
    maps.insert(island.first);
    for (auto [link, end] = links.equal_range(island); link != end; ++link)
      if (seen.insert(link->second).second) open.push_back(link->second);
  }
  return maps.size();
}

struct Surroundings {
  float monsters = 0;
  int tiles = 0;
  std::optional<int> portal_steps;
};

Surroundings look_around(const TileGrid& grid, const StartSurvey& survey, Tile start) {
  Surroundings found;
  std::vector<bool> seen(grid.tiles.size());
  std::vector<Tile> ring{start};
  for (int steps = 0; steps <= short_walk_tiles; ++steps) {
    std::vector<Tile> next;
    for (const Tile tile : ring) {
      if (!grid.is_open(tile, dry_land) || seen[grid.index_of(tile)]) continue;
      seen[grid.index_of(tile)] = true;
      ++found.tiles;
      found.monsters += survey.monsters[grid.index_of(tile)];
      if (!found.portal_steps && survey.is_portal[grid.index_of(tile)]) found.portal_steps = steps;
      const auto [x, z] = tile;
      next.insert(next.end(), {{x + 1, z}, {x - 1, z}, {x, z + 1}, {x, z - 1}});
    }
    ring = std::move(next);
  }
  return found;
}

}  // namespace

std::optional<Start> choose_start(const std::vector<MapSource>& maps) {
  std::vector<StartSurvey> surveys(maps.size());
  std::ranges::transform(maps, surveys.begin(), survey);
  const std::multimap<Island, Island> links = link(maps, surveys);
  std::map<Island, std::size_t> reach;
  std::size_t widest = 0;
  for (const auto& link : links) {
    if (!reach.contains(link.first)) reach[link.first] = count_maps_from(link.first, links);
    widest = std::max(widest, reach[link.first]);
  }

  std::optional<Start> best;
  std::tuple<bool, bool, bool, float, int> best_merit;
  for (std::size_t map = 0; map < maps.size(); ++map) {
    const TileGrid& grid = *maps[map].grid;
    for (const Tile tile : surveys[map].candidates) {
      const std::size_t reached = reach[{map, surveys[map].islands[grid.index_of(tile)]}];
      const Surroundings around = look_around(grid, surveys[map], tile);
      const std::tuple merit(reached * 10 >= widest * 9, around.monsters >= 1,
                             around.portal_steps >= elbow_room_tiles,
                             std::min(around.monsters, enough_monsters), around.tiles);
      if (best && merit <= best_merit) continue;
      best = Start{map, tile};
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace yonder::formats
