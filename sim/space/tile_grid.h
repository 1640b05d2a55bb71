// Flat ground made of square tiles, and the questions that the tiles answer with no search. Heights
// are ignored, and whatever lies beyond the edge is blocked.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/space/space.h"

namespace yonder {

struct Tile {
  std::int32_t column = 0;
  std::int32_t row = 0;
  bool operator==(const Tile&) const = default;
};

struct TileGrid {
  std::int32_t columns = 0;  // along x
  std::int32_t rows = 0;     // along z
  float tile_m = 1;
  std::vector<AreaKind> tiles;  // row by row

  bool has(Tile tile) const {
    return tile.column >= 0 && tile.column < columns && tile.row >= 0 && tile.row < rows;
  }
  std::size_t index_of(Tile tile) const {
    return static_cast<std::size_t>(tile.row) * columns + tile.column;
  }
  AreaKind at(Tile tile) const { return has(tile) ? tiles[index_of(tile)] : AreaKind::blocked; }
  bool is_open(Tile tile, AreaMask areas) const {
    return at(tile) != AreaKind::blocked && areas.allows(at(tile));
  }

  // Any point off the grid, even one that is not finite, gives a tile just beyond the edge.
  Tile tile_at(Vec3 point) const;
  Vec3 centre_of(Tile tile) const;
  // The nearest point that lies at least `margin`, a fraction of a tile, inside the tile.
  Vec3 clamp_into(Tile tile, Vec3 point, float margin) const;
  Box bounds() const;
};

// Whether the straight line crosses only `areas`. It never slips between two tiles' corners.
bool is_clear(const TileGrid& grid, Vec3 from, Vec3 to, AreaMask areas);
// Goes straight to the first tile that is in the way, and then along its side. `from` is open.
Vec3 slide(const TileGrid& grid, Vec3 from, Vec3 to, AreaMask areas);
std::optional<Vec3> nearest_open(const TileGrid& grid, Vec3 point, float within_m, AreaMask areas);

}  // namespace yonder
