// A vehicle alone on a course, under the same controllers and dynamics as in a sector.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/state/vehicle_definitions.h"

namespace yonder::tuning {

// A trial of a longer lap ends here.
constexpr float longest_trial_s = 300;

// Each is the root of the mean square over a lap.
struct Tracking {
  float aside_m = 0;        // from where it means to be across the course
  float speed_m_per_s = 0;  // from the planned speed
  float jitter = 0;         // the change of its controls in a tick, as a share of their travel

  // A wrong speed counts for the distance that it loses in a second.
  float error_m() const { return aside_m + speed_m_per_s; }
};

struct TrialTick {
  Vec3 position{};
  float aside_m = 0;  // to the right of where it means to be
  float m_per_s = 0;
  float planned_m_per_s = 0;
};

// A minute or two round, with two lanes, bends that the vehicle can take, and a target speed for
// each stretch. Every seed gives another.
std::shared_ptr<const CourseDef> make_test_course(const VehicleDef& vehicle, float cruise_m_per_s,
                                                  std::uint64_t seed);

// The run-up has a change of lanes, where there are several. It is not scored, as no gains could
// follow it exactly, but those that it sets swinging pay for that in the lap.
Tracking drive_lap(const LapPlan& plan, const VehicleDef& vehicle,
                   std::vector<TrialTick>* trace = nullptr);

}  // namespace yonder::tuning
