// The roads that are drawn on one map. A walker takes them when that costs less than going straight
// across country, where every metre counts for more.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/space/space.h"

namespace yonder {

using DrawnRoad = std::vector<Vec3>;

bool is_straight_walk(Space& space, Vec3 from, Vec3 to);

class Roads {
 public:
  Roads() = default;
  // Between two corners a road goes the way that a walker would, and it breaks where there is none.
  // Roads join where they meet or cross.
  Roads(Space& space, const std::vector<DrawnRoad>& drawn, float off_road_cost);

  // Over dry land, and by road where that pays. Its status is that of the direct path.
  Path find_path(Space& space, Vec3 from, Vec3 to) const;

 private:
  struct Stone {
    Vec3 position{};
    std::vector<std::uint32_t> neighbours;
  };

  void lay(const Path& stretch);
  void join(std::uint32_t a, std::uint32_t b);
  void join_crossings(Space& space);
  // The stones of the cheapest way, if getting on and off the road were straight lines.
  std::vector<Vec3> cheapest_run(Vec3 from, Vec3 to) const;

  std::vector<Stone> stones_;
  float off_road_cost_ = 1;
};

}  // namespace yonder
