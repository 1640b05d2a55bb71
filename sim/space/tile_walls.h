#pragma once

#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder {

// As Space::add_walls. A body keeps under half a tile from them, so that one tile is a way for all.
void add_tile_walls(const TileGrid& grid, Vec3 point, float radius_m, float within_m,
                    AreaMask areas, std::vector<NearWall>& walls);

}  // namespace yonder
