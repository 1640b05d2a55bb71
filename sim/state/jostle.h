// What avoidance needs to know of a world, of a kind and of a body.
#pragma once

#include <cstdint>

#include "sim/core/geometry.h"

namespace yonder {

struct CrowdRules {
  bool avoid_by_default = false;
  bool any_kind_avoids = false;
};

struct Manners {
  bool avoids = false;
  std::int32_t right_of_way = 0;  // the lower gives way to the higher
};

struct Jostle {
  Vec3 was_at{};                  // a tick ago, which gives its velocity however it was moved
  float headway_m = 0;            // since it last got anywhere
  std::int32_t balked_ticks = 0;  // likewise
  bool astray = false;            // off its path, so a wall may hide its next corner
  bool squeezing = false;         // through those whom it could not get round
  bool stepped = false;           // avoidance has taken this tick's step for it

  static void fields(auto& self, auto& field) {
    field("was_at", self.was_at);
    field("headway_m", self.headway_m);
    field("balked_ticks", self.balked_ticks);
    field("astray", self.astray);
    field("squeezing", self.squeezing);
  }
};

}  // namespace yonder
