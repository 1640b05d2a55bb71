// The ground on which a body would notice an enemy, for drawing.
#pragma once

#include <vector>

#include "sim/state/body.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::inspect {

struct VisionFan {
  float range_m = 0;
  float degrees = 360;
  std::vector<Vec3> rim;  // where each ray ends, at its range or at a wall
};

// With level rays, at most `step_degrees` apart. It has no rim for one who looks for no enemy.
VisionFan vision_fan(const Moment& now, Space& space, const Body& body, float step_degrees);

}  // namespace yonder::inspect
