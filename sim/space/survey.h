// A map's ground, laid out for another program: a client that predicts its own movement.
#pragma once

#include <optional>
#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder {

struct NavmeshPolygon {
  std::vector<Vec3> corners;  // convex, and anticlockwise from above
  AreaMask areas;             // a mover needs all of these to use it
};

struct Survey {
  std::vector<NavmeshPolygon> polygons;  // which paths cross
  std::optional<TileGrid> tiles;         // which steering slides along, on a map that has them
};

}  // namespace yonder
