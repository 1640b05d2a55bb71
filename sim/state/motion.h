#pragma once

#include <cstdint>
#include <vector>

#include "sim/core/time.h"
#include "sim/space/atlas.h"

namespace yonder {

// How a walk on a level is going.
struct Wayfinding {
  std::int32_t rough = 0;  // this many of the path's farthest corners are only waypoints
  bool waits = false;      // it takes no step in this tick
  bool on_link = false;
  Vec3 landing{};  // of that link
  Vec3 stalled_at{};
  Tick stalled_ticks = 0;  // for which it has tried to walk, and stayed about there
  std::int32_t tries = 0;  // at another way from there

  static void fields(auto& self, auto& field) {
    field("rough", self.rough);
    field("on_link", self.on_link);
    field("landing", self.landing);
    field("stalled_at", self.stalled_at);
    field("stalled_ticks", self.stalled_ticks);
    field("tries", self.tries);
  }
};

struct Motion {
  std::vector<Vec3> path;  // the corners still ahead, the next one last; empty when steering
  Vec3 goal{};
  float stop_within_m = 0;
  float m_per_s = 0;  // before the body's speed stat
  PortalRef portal;   // to pass at the path's end
  Wayfinding way;

  static void fields(auto& self, auto& field) {
    field("path", self.path);
    field("way", self.way);
  }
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
