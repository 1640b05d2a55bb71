#include "tools/tuning/trial.h"

#include <algorithm>

#include "sim/core/angles.h"
#include "sim/core/random.h"
#include "sim/core/time.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/laps.h"

namespace yonder::tuning {

std::shared_ptr<const CourseDef> make_test_course(const VehicleDef& vehicle, float cruise_m_per_s,
                                                  std::uint64_t seed) {
  constexpr int corner_count = 10;
  Random random{hash_of(seed, "test course")};
  std::vector<movement::CourseCorner> corners(corner_count);
  for (int nth = 0; nth < corner_count; ++nth) {
    corners[nth] = {turned({0, 0, random.between(0.6F, 1.0F)}, nth * 360.0 / corner_count),
                    cruise_m_per_s * random.between(0.5F, 1.0F)};
  }
  CourseDef course{.name = "test course", .width_m = 6 * vehicle.radius_m, .lanes = 2};
  movement::lay_course(corners, 0.005F, course);
  float sharpest = 0;
  for (const CoursePoint& point : course.points)
    sharpest = std::max(sharpest, glm::length(point.bend));
  const float tightest_m = 1.5F * vehicle.turn_radius_m + course.width_m * 0.6F;
  const float size_m = std::max(8 * cruise_m_per_s, tightest_m * sharpest);
  for (movement::CourseCorner& corner : corners) corner.at *= size_m;
  movement::lay_course(corners, 0.005F * size_m, course);
  return std::make_shared<const CourseDef>(std::move(course));
}

Tracking drive_lap(const LapPlan& plan, const VehicleDef& vehicle, std::vector<TrialTick>* trace) {
  const CourseDef& course = *plan.course;
  const std::int32_t first_lane = std::min(course.lanes - 1, 1);
  Driving driving = movement::on_plan(plan, vehicle, 0, first_lane);
  Vec3 position = movement::point_in_lane(course, 0, first_lane);
  driving.lane = 0;
  const Tick run_up_ticks = ticks_in(10 + 12 * movement::delay_s(vehicle));
  const Tick ticks = std::max<Tick>(ticks_in(std::min(plan.lap_s(), longest_trial_s)), 1);
  Tracking squares;
  for (Tick tick = -run_up_ticks; tick < ticks; ++tick) {
    const movement::Controls before{driving.throttle, driving.steering};
    position += movement::pursue(vehicle, movement::keep_to_lane(plan, vehicle, position, driving),
                                 vehicle.top_m_per_s, driving);
    driving.along_m = movement::along_near(course, position, driving.along_m);
    if (tick < 0) continue;

    const CoursePoint point = movement::point_on(course, driving.along_m);
    const Vec3 miss =
        movement::as_travelled(position - point.at - point.right * driving.aside_m, course.flown);
    const float planned_m_per_s = movement::planned_m_per_s(plan, driving.along_m);
    const Vec3 steered = driving.steering - before.steering;
    const float throttled = driving.throttle - before.throttle;
    squares.aside_m += glm::dot(miss, miss);
    squares.speed_m_per_s +=
        (driving.m_per_s - planned_m_per_s) * (driving.m_per_s - planned_m_per_s);
    squares.jitter += glm::dot(steered, steered) + throttled * throttled;
    if (trace)
      trace->push_back({position, glm::dot(miss, point.right), driving.m_per_s, planned_m_per_s});
  }
  const auto root_of_mean = [&](float sum) { return std::sqrt(sum / static_cast<float>(ticks)); };
  return {root_of_mean(squares.aside_m), root_of_mean(squares.speed_m_per_s),
          root_of_mean(squares.jitter)};
}

}  // namespace yonder::tuning
