// A map's ground, laid out for another program: a client that predicts its own movement.
#pragma once

#include <optional>
#include <vector>

#include "sim/space/tile_grid.h"

namespace yonder {

struct NavmeshPolygon {
  std::vector<Vec3> corners;  // convex, and anticlockwise from above
  AreaMask areas;             // a mover needs all of these to use it
  bool is_road = false;
};

struct NavmeshLink {
  Vec3 from{};
  Vec3 to{};
  bool both_ways = true;
  std::size_t number = 0;  // among its level's
};

struct Survey {
  std::vector<NavmeshPolygon> polygons;  // which paths cross
  std::optional<TileGrid> tiles;         // which steering slides along, on a map that has them
  std::vector<NavmeshLink> links;        // of a level; these and its polygons are its first size's
  std::vector<Box> barriers;             // in the order of MapDef::barriers
  std::uint64_t level_hash = 0;          // of all that a level's navmeshes were baked from
};

}  // namespace yonder
