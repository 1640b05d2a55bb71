#include "sim/space/tile_grid.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace yonder {
namespace {

// What is stopped by a tile stays this far from it, so that rounding cannot put it inside.
constexpr float skin = 1.0F / 128;

std::int32_t tile_along(double in_tiles, std::int32_t count) {
  return in_tiles >= 0 ? static_cast<std::int32_t>(std::min<double>(in_tiles, count)) : -1;
}

// A line's progress across the tiles along one axis.
struct Crossing {
  double from = 0;  // in tiles, as is the length
  double length = 0;
  std::int32_t last = 0;

  std::int32_t step() const { return length > 0 ? 1 : -1; }
  // The fraction of the line at which it leaves `tile`.
  double leaves(std::int32_t tile) const {
    if (tile == last) return std::numeric_limits<double>::infinity();
    return (tile + (length > 0 ? 1 : 0) - from) / length;
  }
};

struct Stop {
  Tile tile;  // the last open one
  float fraction = 0;
  bool across_x = false;  // which of its sides was met
};

std::optional<Stop> cast(const TileGrid& grid, Vec3 from, Vec3 to, AreaMask areas) {
  const double size = grid.tile_m;
  const Tile last = grid.tile_at(to);
  const Crossing x{from.x / size, to.x / size - from.x / size, last.column};
  const Crossing z{from.z / size, to.z / size - from.z / size, last.row};
  for (Tile tile = grid.tile_at(from); tile != last;) {
    const double leaves_x = x.leaves(tile.column);
    const double leaves_z = z.leaves(tile.row);
    const Tile beside{tile.column + x.step(), tile.row};
    // Exactly at a corner, either way round it will do.
    const bool across_x = leaves_x == leaves_z ? grid.is_open(beside, areas) : leaves_x < leaves_z;
    const Tile next = across_x ? beside : Tile{tile.column, tile.row + z.step()};
    if (!grid.is_open(next, areas))
      return Stop{tile, static_cast<float>(std::min(leaves_x, leaves_z)), across_x};
    tile = next;
  }
  return std::nullopt;
}

void for_ring(Tile centre, std::int32_t radius, auto&& visit) {
  for (std::int32_t down = -radius; down <= radius; ++down) {
    const std::int32_t stride = std::abs(down) == radius ? 1 : 2 * radius;
    for (std::int32_t across = -radius; across <= radius; across += stride)
      visit(Tile{centre.column + across, centre.row + down});
  }
}

}  // namespace

Tile TileGrid::tile_at(Vec3 point) const {
  const double size = tile_m;
  return {tile_along(point.x / size, columns), tile_along(point.z / size, rows)};
}

Vec3 TileGrid::centre_of(Tile tile) const {
  return Vec3(tile.column + 0.5, 0, tile.row + 0.5) * tile_m;
}

Vec3 TileGrid::clamp_into(Tile tile, Vec3 point, float margin) const {
  const Vec3 reach = Vec3(1, 0, 1) * ((0.5F - margin) * tile_m);
  return glm::clamp(point, centre_of(tile) - reach, centre_of(tile) + reach);
}

Box TileGrid::bounds() const {
  return {Vec3{}, Vec3(columns, 0, rows) * tile_m};
}

bool is_clear(const TileGrid& grid, Vec3 from, Vec3 to, AreaMask areas) {
  return grid.is_open(grid.tile_at(from), areas) && grid.is_open(grid.tile_at(to), areas) &&
         !cast(grid, from, to, areas);
}

Vec3 slide(const TileGrid& grid, Vec3 from, Vec3 to, AreaMask areas) {
  to.y = 0;
  // One cast for the line, and one for what is left of it along the side that it met.
  for (int casts = 0; casts < 2; ++casts) {
    const std::optional<Stop> stop = cast(grid, from, to, areas);
    if (!stop) return to;
    from = grid.clamp_into(stop->tile, from + (to - from) * stop->fraction, skin);
    (stop->across_x ? to.x : to.z) = stop->across_x ? from.x : from.z;
  }
  return from;
}

std::optional<Vec3> nearest_open(const TileGrid& grid, Vec3 point, float within_m, AreaMask areas) {
  if (!is_finite(point)) return std::nullopt;
  point.y = 0;
  const Tile centre = grid.tile_at(point);
  if (grid.is_open(centre, areas)) return point;

  std::optional<Vec3> nearest;
  const std::int32_t widest = std::max(grid.columns, grid.rows);
  for (std::int32_t radius = 1;
       radius <= widest && static_cast<float>(radius - 1) * grid.tile_m <= within_m; ++radius) {
    for_ring(centre, radius, [&](Tile tile) {
      if (!grid.is_open(tile, areas)) return;
      const Vec3 inside = grid.clamp_into(tile, point, skin);
      if (const float distance_m = glm::distance(inside, point); distance_m <= within_m) {
        within_m = distance_m;
        nearest = inside;
      }
    });
  }
  return nearest;
}

}  // namespace yonder
