// How far the plain ground reaches around each tile. Most steps and lines of sight are short and in
// the open, and this answers for them with one read.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder {

class Clearance {
 public:
  // The grid must outlive it.
  explicit Clearance(const TileGrid& grid);

  // True only if every tile of the rectangle with these corners is ground. It may say no when they
  // are, and does for a corner that is off the grid.
  bool is_plain_between(Vec3 one, Vec3 other) const {
    const Vec3 middle = (one + other) * half_tiles_per_m_;
    const bool is_on_grid =
        middle.x >= 0 && middle.x < columns_ && middle.z >= 0 && middle.z < rows_;
    if (!is_on_grid) return false;
    const Tile tile{static_cast<std::int32_t>(middle.x), static_cast<std::int32_t>(middle.z)};
    const Vec3 half = glm::abs(one - other) * half_tiles_per_m_;
    return std::max(half.x, half.z) + rounding_tiles + 1 <
           static_cast<float>(to_other_[grid_.index_of(tile)]);
  }

 private:
  static constexpr float rounding_tiles = 0.01F;

  const TileGrid& grid_;
  float half_tiles_per_m_;
  float columns_;
  float rows_;
  // By tile: a king's moves to the nearest that is not ground, or to beyond the edge.
  std::vector<std::uint8_t> to_other_;
};

}  // namespace yonder
