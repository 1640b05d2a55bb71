#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"

namespace yonder {

struct Motion {
  std::vector<Vec3> path;  // the corners still ahead, the next one last; empty when steering
  Vec3 goal{};
  float stop_within_m = 0;
  float m_per_s = 0;  // before the body's speed stat
  PortalRef portal;   // to pass at the path's end

  static void fields(auto& self, auto& field) { field("path", self.path); }
};

// The winner of a point query, which others' queries keep clear of.
struct HeldPoint {
  Vec3 point{};
  float radius_m = 0;  // zero when there is none
  Tick until = 0;      // and after that for as long as the body stands there

  static void fields(auto& self, auto& field) {
    field("point", self.point);
    field("radius_m", self.radius_m);
    field("until", self.until);
  }
};

struct LatencyRules {
  Tick allowance_ticks = 5;
};

}  // namespace yonder
