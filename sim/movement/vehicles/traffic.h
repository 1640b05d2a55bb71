// A vehicle on a course stays far enough behind the next to stop if that one does. It passes on the
// left where there is a lane and room, and then moves back to the right.
#pragma once

#include <span>

#include "sim/movement/vehicles/control.h"

namespace yonder::movement {

// A vehicle as it is seen from one on a course, which may be itself.
struct RoadUser {
  const VehicleDef* vehicle = nullptr;
  float ahead_m = 0;  // between their middles
  float aside_m = 0;
  float bound_for_m = 0;  // the same, once it has changed lanes
  float m_per_s = 0;      // along the course
};

// Beyond this, nothing that is ahead of it matters.
float horizon_m(const VehicleDef& vehicle);

std::int32_t choose_lane(const CourseDef& course, const RoadUser& self, std::int32_t lane,
                         float wanted_m_per_s, std::span<const RoadUser> others);
void keep_distance(const CourseDef& course, const RoadUser& self, std::span<const RoadUser> others,
                   Wanted& wanted);

}  // namespace yonder::movement
