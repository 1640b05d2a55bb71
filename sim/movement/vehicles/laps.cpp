#include "sim/movement/vehicles/laps.h"

#include <algorithm>
#include <utility>

#include "sim/core/time.h"
#include "sim/movement/vehicles/course.h"

namespace yonder::movement {
namespace {

// How long a line beside the middle one is at a point, for each metre of that.
float stretch_at(const CoursePoint& point, float aside_m) {
  return std::max(1 - glm::dot(point.bend, point.right) * aside_m, 0.05F);
}

float lane_stretch(const CourseDef& course, const CoursePoint& point, std::int32_t lane) {
  return stretch_at(point, course.aside_m(lane));
}

// On a bend that climbs, the inner lane is steeper than the middle.
Vec3 way_of_line(const CourseDef& course, float along_m, float aside_m) {
  const CoursePoint from = point_on(course, along_m - course.step_m / 2);
  const CoursePoint to = point_on(course, along_m + course.step_m / 2);
  return glm::normalize((from.ahead + to.ahead) * (course.step_m / 2) +
                        (to.right - from.right) * aside_m);
}

// In whichever lane is on the inside, since it may be overtaking there.
float m_per_s_for_bend(const CourseDef& course, const CoursePoint& point,
                       const VehicleDef& vehicle) {
  const float stretch =
      std::min(lane_stretch(course, point, 0), lane_stretch(course, point, course.lanes - 1));
  return easy_m_per_s_round(vehicle, stretch / std::max(glm::length(point.bend), 1e-9F));
}

// Twice round, since the end of a lap bears on its beginning.
void join_speeds(const CourseDef& course, const VehicleDef& vehicle, std::vector<float>& m_per_s) {
  const std::size_t count = m_per_s.size();
  const auto reach = [&](std::size_t from, std::size_t to, float m_per_s2) {
    const float metres = course.step_m * lane_stretch(course, course.points[from], 0);
    m_per_s[to] =
        std::min(m_per_s[to], std::sqrt(m_per_s[from] * m_per_s[from] + 2 * m_per_s2 * metres));
  };
  for (std::size_t nth = 0; nth < 2 * count; ++nth)
    reach(nth % count, (nth + 1) % count, easy_thrust_m_per_s2(vehicle, m_per_s[nth % count]));
  for (std::size_t nth = 2 * count; nth > 0; --nth)
    reach(nth % count, (nth - 1) % count, easy_brakes_m_per_s2(vehicle));
}

// To the right. It eases off toward the new lane, so as not to swing past it.
float lane_change_m_per_s(const VehicleDef& vehicle, float m_per_s, float left_m, float closing_s) {
  const float sideways_m_per_s2 = m_per_s * most_turn_rad_per_s(vehicle, m_per_s);
  const float metres = std::abs(left_m);
  return std::copysign(std::min({lane_change_slope * m_per_s, 2 * metres / closing_s,
                                 std::sqrt(0.4F * sideways_m_per_s2 * metres)}),
                       left_m);
}

}  // namespace

LapPlan plan_lap(std::shared_ptr<const CourseDef> course, std::span<const VehicleDef> vehicles,
                 float cruise_m_per_s) {
  const std::vector<CoursePoint>& points = course->points;
  std::vector<float> m_per_s(points.size());
  for (std::size_t nth = 0; nth < points.size(); ++nth) {
    m_per_s[nth] = std::min(cruise_m_per_s, points[nth].m_per_s);
    for (const VehicleDef& vehicle : vehicles) {
      m_per_s[nth] = std::min(
          {m_per_s[nth], vehicle.top_m_per_s, m_per_s_for_bend(*course, points[nth], vehicle)});
    }
  }
  for (const VehicleDef& vehicle : vehicles) join_speeds(*course, vehicle, m_per_s);

  std::vector<float> seconds(points.size() + 1);
  double so_far_s = 0;
  for (std::size_t nth = 0; nth < points.size(); ++nth) {
    so_far_s += 2 * course->step_m * lane_stretch(*course, points[nth], 0) /
                (m_per_s[nth] + m_per_s[(nth + 1) % points.size()]);
    seconds[nth + 1] = static_cast<float>(so_far_s);
  }
  return {std::move(course), std::move(m_per_s), std::move(seconds)};
}

float planned_m_per_s(const LapPlan& plan, float along_m) {
  const auto [before, after, share] = index_on(*plan.course, along_m);
  return glm::mix(plan.m_per_s[before], plan.m_per_s[after], share);
}

float planned_seconds(const LapPlan& plan, float along_m) {
  const CourseIndex index = index_on(*plan.course, along_m);
  return glm::mix(plan.seconds[index.before], plan.seconds[index.before + 1], index.share);
}

float planned_along_m(const LapPlan& plan, float seconds) {
  seconds = wrapped(seconds, plan.lap_s());
  const auto before = std::ranges::upper_bound(plan.seconds, seconds) - 1;
  const float share = (seconds - before[0]) / (before[1] - before[0]);
  return (static_cast<float>(before - plan.seconds.begin()) + share) * plan.course->step_m;
}

Vec3 point_in_lane(const CourseDef& course, float along_m, std::int32_t lane) {
  const CoursePoint point = point_on(course, along_m);
  return point.at + point.right * course.aside_m(lane);
}

Driving on_plan(const LapPlan& plan, const VehicleDef& vehicle, float seconds, std::int32_t lane) {
  const float along_m = planned_along_m(plan, seconds);
  const CoursePoint point = point_on(*plan.course, along_m);
  Driving driving = under_way(vehicle, glm::normalize(point.ahead), planned_m_per_s(plan, along_m));
  driving.turn_rad_per_s = point.bend * driving.m_per_s;
  driving.on_course = true;
  driving.lane = lane;
  driving.along_m = along_m;
  driving.aside_m = plan.course->aside_m(lane);
  driving.due_s = seconds;
  return driving;
}

Wanted keep_to_lane(const LapPlan& plan, const VehicleDef& vehicle, Vec3 position,
                    Driving& driving) {
  const CourseDef& course = *plan.course;
  const float m_per_s = driving.m_per_s;
  // Slow beside the steering itself, or the two would chase each other.
  const float closing_s = 0.5F + 2 * delay_s(vehicle);
  const float across_m_per_s = lane_change_m_per_s(
      vehicle, m_per_s, course.aside_m(driving.lane) - driving.aside_m, closing_s);
  driving.aside_m += across_m_per_s * tick_seconds;

  const CoursePoint here = point_on(course, driving.along_m);
  // The filter makes it late in a change of lanes, and to make that up would be to overshoot.
  const float aside_m = driving.aside_m - across_m_per_s * vehicle.smoothing_s;
  const Vec3 miss = as_travelled(here.at + here.right * aside_m - position, course.flown);
  const float closing_m = std::max({m_per_s * closing_s, vehicle.turn_radius_m, vehicle.radius_m});
  const float along_m_per_s = m_per_s / stretch_at(here, aside_m);
  Vec3 way =
      way_of_line(course, driving.along_m + along_m_per_s * vehicle.gains.look_ahead_s, aside_m) +
      no_longer_than(miss / closing_m, 0.6F);
  if (m_per_s > 0) way += here.right * (across_m_per_s / m_per_s);
  return {swung(way, {}),
          planned_m_per_s(plan, driving.along_m + along_m_per_s * vehicle.smoothing_s)};
}

float haste_of(const LapPlan& plan, const Driving& driving) {
  constexpr float catch_up_s = 8;
  const float late_s = lead_of(driving.due_s, planned_seconds(plan, driving.along_m), plan.lap_s());
  return std::clamp(1 + late_s / catch_up_s, 0.7F, 1.15F);
}

}  // namespace yonder::movement
