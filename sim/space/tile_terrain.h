// Ground made of square tiles. Recast bakes it into a navmesh, and Detour finds the paths; steps,
// sight and area kinds come straight from the tiles. Water stops walkers, but not sight.
#pragma once

#include <memory>

#include "sim/space/space.h"
#include "sim/space/tile_grid.h"

namespace yonder {

// Throws std::runtime_error, naming the cause, for a grid that is too large or intricate to bake.
std::shared_ptr<const Terrain> bake_terrain(TileGrid grid);

}  // namespace yonder
