// The coarse graph over places and portals. It knows how far every place is beyond every portal,
// so a traveller picks the right way out of a map without searching any other map.
#pragma once

#include <optional>
#include <vector>

#include "sim/space/atlas.h"
#include "sim/space/roads.h"

namespace yonder {

// The part of a journey that lies on one map.
struct Leg {
  Path path;         // its `steps` count every search that chose this leg
  PortalRef portal;  // what to pass at its end; none on the last leg
};

class RouteGraph {
 public:
  RouteGraph() = default;
  // `roads` is by map, or empty.
  explicit RouteGraph(const Atlas& atlas, const std::vector<std::vector<DrawnRoad>>& roads = {},
                      float off_road_cost = 1);

  // The first leg of the shortest walk over dry land to `spot`, a point of the place `goal`, or
  // nothing when there is no way. `space` is that of the map of `from`. Whoever can walk to the
  // spot without leaving the map does so, even where a portal would be quicker. A leg
  // keeps to its map's roads.
  std::optional<Leg> next_leg(const Atlas& atlas, Space& space, Location from, PlaceRef goal,
                              Vec3 spot) const;

 private:
  // By place, then by portal: metres from the portal's arrival to the place, or infinity.
  std::vector<std::vector<float>> beyond_m_;
  std::vector<Roads> roads_;  // by map
};

}  // namespace yonder
