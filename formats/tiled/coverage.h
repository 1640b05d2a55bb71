// The tiles under a shape that a designer drew. All lengths here are in tiles.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder::formats {

// Those whose centres a polygon covers. Where it is too thin for that, and along a line that is not
// `closed`, they are those that it crosses, so a thin wall has no gaps. Some may come twice.
std::vector<Tile> tiles_under(std::span<const Vec3> corners, bool closed, const TileGrid& grid);

// The largest upright rectangle that is made of these tiles alone.
std::optional<Box> largest_rectangle_of(std::span<const Tile> tiles);

Box bounds_of(std::span<const Vec3> corners);

}  // namespace yonder::formats
