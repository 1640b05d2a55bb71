// Ground made of square tiles. Recast bakes it into a navmesh, and Detour finds the paths.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/space/space.h"

namespace yonder {

struct TileGrid {
  std::int32_t columns = 0;  // along x
  std::int32_t rows = 0;     // along z
  float tile_m = 1;
  std::vector<AreaKind> tiles;  // row by row
};

// Throws std::runtime_error, naming the cause, for a grid that is too large or intricate to bake.
std::shared_ptr<const Terrain> bake_terrain(TileGrid grid);

}  // namespace yonder
