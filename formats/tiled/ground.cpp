#include "formats/tiled/ground.h"

#include <algorithm>
#include <limits>
#include <map>

#include "formats/spot_layout.h"

namespace yonder::formats {
namespace {

Tile nearest_tile(const TileGrid& grid, const std::vector<Tile>& tiles, Vec3 point) {
  return *std::ranges::min_element(
      tiles, {}, [&](Tile tile) { return glm::distance(grid.centre_of(tile), point); });
}

}  // namespace

std::vector<Tile> open_tiles_in(const TileGrid& grid, const Box& region, AreaMask areas) {
  // Just under a half, so that an edge through a row of centres takes that row in.
  const Vec3 half(grid.tile_m * 0.499F);
  const Tile first = grid.tile_at(glm::min(region.min + half, region.centre()));
  const Tile last = grid.tile_at(glm::max(region.max - half, region.centre()));
  std::vector<Tile> tiles;
  for (std::int32_t row = first.row; row <= last.row; ++row)
    for (std::int32_t column = first.column; column <= last.column; ++column)
      if (grid.is_open({column, row}, areas)) tiles.push_back({column, row});
  return tiles;
}

std::optional<Foothold> find_foothold(const TileGrid& grid, const Box& region, AreaMask areas) {
  if (const std::vector<Tile> tiles = open_tiles_in(grid, region, areas); !tiles.empty())
    return Foothold{grid.centre_of(nearest_tile(grid, tiles, region.centre())), true};
  const std::optional<Vec3> open = nearest_open(grid, grid.bounds().nearest_to(region.centre()),
                                                std::numeric_limits<float>::infinity(), areas);
  if (!open) return std::nullopt;
  return Foothold{grid.centre_of(grid.tile_at(*open)), false};
}

std::vector<std::int32_t> number_islands(const TileGrid& grid) {
  std::vector<std::int32_t> islands(grid.tiles.size());
  std::int32_t count = 1;
  std::vector<Tile> shore;
  const auto claim = [&](Tile tile) {
    if (!grid.is_open(tile, dry_land) || islands[grid.index_of(tile)] != 0) return;
    islands[grid.index_of(tile)] = count;
    shore.push_back(tile);
  };
  for (std::int32_t at = 0; at < std::ssize(islands); ++at) {
    claim({at % grid.columns, at / grid.columns});
    if (shore.empty()) continue;
    while (!shore.empty()) {
      const auto [x, z] = shore.back();
      shore.pop_back();
      for (const Tile next : {Tile{x + 1, z}, {x - 1, z}, {x, z + 1}, {x, z - 1}}) claim(next);
    }
    ++count;
  }
  return islands;
}

std::vector<Vec3> choose_spots(const TileGrid& grid, const std::vector<std::int32_t>& islands,
                               std::vector<Tile> tiles, Vec3 centre, std::size_t most) {
  if (tiles.empty()) return {};
  std::map<std::int32_t, std::size_t> shares;
  for (const Tile tile : tiles) ++shares[islands[grid.index_of(tile)]];
  const std::int32_t main =
      std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; })->first;
  std::erase_if(tiles, [&](Tile tile) { return islands[grid.index_of(tile)] != main; });

  std::vector<Vec3> centres(tiles.size());
  std::ranges::transform(tiles, centres.begin(), [&](Tile tile) { return grid.centre_of(tile); });
  return spread_over(centres, centre, most);
}

}  // namespace yonder::formats
