#pragma once

#include <string>
#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder::test {

// '#' is blocked, '~' water, 's' safe, and anything else plain ground.
inline TileGrid drawn_grid(const std::vector<std::string>& rows, float tile_m = 1) {
  TileGrid grid{static_cast<std::int32_t>(rows.front().size()),
                static_cast<std::int32_t>(rows.size()), tile_m};
  for (const std::string& row : rows) {
    for (const char letter : row) {
      switch (letter) {
        case '#': grid.tiles.push_back(AreaKind::blocked); break;
        case '~': grid.tiles.push_back(AreaKind::water); break;
        case 's': grid.tiles.push_back(AreaKind::safe); break;
        default: grid.tiles.push_back(AreaKind::ground);
      }
    }
  }
  return grid;
}

// The centre of a tile of one metre.
inline Vec3 at(int column, int row) {
  return {column + 0.5, 0, row + 0.5};
}

}  // namespace yonder::test
