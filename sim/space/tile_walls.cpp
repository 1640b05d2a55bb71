#include "sim/space/tile_walls.h"

#include <algorithm>

namespace yonder {
namespace {

constexpr float widest_berth = 0.4F;  // of a tile
constexpr float farthest_wall = 4;    // in tiles, which bounds the work for a fast body

// Whether a closed tile nearer to `own` stands for this one. Its corner would make a straight wall
// seem bumpy.
bool is_screened(const TileGrid& grid, Tile tile, Tile own, AreaMask areas) {
  const auto nearer = [](std::int32_t at, std::int32_t to) { return at + (at < to ? 1 : -1); };
  return (tile.column != own.column &&
          !grid.is_open({nearer(tile.column, own.column), tile.row}, areas)) ||
         (tile.row != own.row && !grid.is_open({tile.column, nearer(tile.row, own.row)}, areas));
}

}  // namespace

void add_tile_walls(const TileGrid& grid, Vec3 point, float radius_m, float within_m,
                    AreaMask areas, std::vector<NearWall>& walls) {
  const float berth_m = std::min(radius_m, widest_berth * grid.tile_m);
  const float range_m = std::min(berth_m + within_m, farthest_wall * grid.tile_m);
  const Tile own = grid.tile_at(point);
  const Tile first = grid.tile_at(point - range_m);
  const Tile last = grid.tile_at(point + range_m);
  for (std::int32_t row = first.row; row <= last.row; ++row) {
    for (std::int32_t column = first.column; column <= last.column; ++column) {
      const Tile tile{column, row};
      if (grid.is_open(tile, areas) || is_screened(grid, tile, own, areas)) continue;
      const Vec3 away = point - grid.clamp_into(tile, point, 0);
      const float distance_m = glm::length(away);
      if (distance_m > 0 && distance_m <= range_m)
        walls.push_back({away / distance_m, std::max(distance_m - berth_m, 0.0F)});
    }
  }
}

}  // namespace yonder
