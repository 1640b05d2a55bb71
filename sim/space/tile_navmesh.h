// Recast turns a grid of tiles into a Detour navmesh, measured in tiles.
//
// A polygon's flags are the AreaMask of every kind of area within `navmesh_margin` of it, and there
// is none that close to a blocked tile. A search that excludes the kinds which its mover may not
// enter therefore keeps the same distance from a shore as from a wall, all on one mesh.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/space/survey.h"

class dtNavMesh;  // NOLINT(readability-identifier-naming): the name is Detour's

namespace yonder {

constexpr float navmesh_margin = 0.25F;  // of a tile, so a corridor of one tile stays open
constexpr std::int32_t max_grid_side = 2048;

// Throws std::runtime_error for a grid that is too large or intricate.
std::shared_ptr<const dtNavMesh> bake_navmesh(const TileGrid& grid);

// In metres.
std::vector<NavmeshPolygon> polygons_of(const dtNavMesh& mesh, float tile_m);

}  // namespace yonder
