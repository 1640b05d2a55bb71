#include "sim/movement/vehicles/trips.h"

#include <algorithm>
#include <vector>

#include "sim/movement/vehicles/traffic.h"

namespace yonder::movement {
namespace {

constexpr float corner_reach_m = 0.2F;

// How far it may swing wide of a path.
float swing_m(const VehicleDef& vehicle) {
  return std::max(vehicle.radius_m, 2 * corner_reach_m);
}

// Zero for a circle that it cannot drive.
float m_per_s_on_circle(const VehicleDef& vehicle, float radius_m) {
  return radius_m < std::max(vehicle.turn_radius_m, vehicle.radius_m)
             ? 0
             : easy_m_per_s_round(vehicle, radius_m);
}

float radius_to_swing_m(Vec3 from, Vec3 to, float wide_m) {
  return wide_m / std::max(1 - glm::dot(from, to), 1e-6F);
}

float m_per_s_at_corner(const VehicleDef& vehicle, Vec3 in, Vec3 out) {
  if (glm::dot(in, in) < 1e-6F || glm::dot(out, out) < 1e-6F) return vehicle.top_m_per_s;
  return m_per_s_on_circle(
      vehicle, radius_to_swing_m(glm::normalize(in), glm::normalize(out), swing_m(vehicle)));
}

// So that it comes round to the point, and does not circle it.
float m_per_s_to_come_round(const VehicleDef& vehicle, Vec3 heading, Vec3 way, float metres,
                            bool flown) {
  const float wide_m = std::max(swing_m(vehicle), flown ? metres / 4 : 0);
  const float sine = glm::dot(heading, way) > 0 ? glm::length(glm::cross(heading, way)) : 1;
  return m_per_s_on_circle(vehicle, std::min(radius_to_swing_m(heading, way, wide_m),
                                             metres / std::max(2 * sine, 1e-6F)));
}

void slow_for_corners(const VehicleDef& vehicle, Vec3 position, const Motion& motion, bool flown,
                      float m_per_s, Wanted& wanted) {
  const float within_m = horizon_m(vehicle);
  float metres = 0;
  for (std::size_t left = motion.path.size(); left > 0 && metres < within_m; --left) {
    const Vec3 corner = motion.path[left - 1];
    const Vec3 in = as_travelled(corner - position, flown);
    metres += glm::length(in);
    position = corner;
    if (left == 1) {
      leave_room(vehicle, m_per_s, metres - motion.stop_within_m, 0, wanted);
      return;
    }
    const float then_m_per_s =
        m_per_s_at_corner(vehicle, in, as_travelled(motion.path[left - 2] - corner, flown));
    const float beyond_m =
        then_m_per_s * (delay_s(vehicle) + then_m_per_s / (2 * easy_brakes_m_per_s2(vehicle)));
    leave_room(vehicle, m_per_s, metres + beyond_m + corner_reach_m, 0, wanted);
  }
}

float seconds_between_corners(float metres, float from, float to, float cruise, float thrust,
                              float brakes) {
  const float peak = std::min(
      cruise, std::sqrt((2 * thrust * brakes * metres + brakes * from * from + thrust * to * to) /
                        (thrust + brakes)));
  const float changing_m =
      (peak * peak - from * from) / (2 * thrust) + (peak * peak - to * to) / (2 * brakes);
  return (peak - from) / thrust + (peak - to) / brakes + std::max(metres - changing_m, 0.0F) / peak;
}

}  // namespace

void pass_corners(const VehicleDef& vehicle, Vec3 position, const Driving& driving, bool flown,
                  Motion& motion) {
  const float reach_m =
      std::max(flown ? vehicle.radius_m : corner_reach_m, driving.m_per_s * tick_seconds);
  while (motion.path.size() > 1) {
    const Vec3 offset = as_travelled(motion.path.back() - position, flown);
    const bool is_past = driving.m_per_s > 0 && glm::dot(offset, driving.heading) < 0 &&
                         glm::length(offset) < swing_m(vehicle);
    if (!is_past && glm::length(offset) > reach_m) return;
    motion.path.pop_back();
  }
}

Wanted keep_to_path(const VehicleDef& vehicle, Vec3 position, const Motion& motion,
                    float cruise_m_per_s, bool flown, Driving& driving) {
  const Vec3 offset = as_travelled(motion.path.back() - position, flown);
  const float metres = glm::length(offset);
  Wanted wanted{metres > 1e-3F ? offset / metres : driving.heading, cruise_m_per_s};
  // Close to a corner, the least miss is a wide angle.
  if (metres > swing_m(vehicle) || driving.m_per_s == 0) {
    const float most = m_per_s_to_come_round(vehicle, driving.heading, wanted.way, metres, flown);
    const bool may_as_well = driving.m_per_s == 0 && most < cruise_m_per_s &&
                             glm::dot(driving.heading, wanted.way) < 0.999F;
    driving.shunting = driving.shunting || most == 0 || may_as_well;
    wanted.m_per_s = std::min(wanted.m_per_s, most);
  }
  slow_for_corners(vehicle, position, motion, flown, driving.m_per_s, wanted);
  return wanted;
}

bool may_dock(const VehicleDef& vehicle, const Driving& driving, float left_m) {
  const float brakes_m_per_s2 = vehicle.brakes_m_per_s2();
  const float m_per_s = std::max(driving.m_per_s - 2 * brakes_m_per_s2 * tick_seconds, 0.0F);
  return left_m <= swing_m(vehicle) && m_per_s * m_per_s <= 2 * brakes_m_per_s2 * left_m;
}

float dock(const VehicleDef& vehicle, float left_m, float cruise_m_per_s, Driving& driving) {
  const float wanted_m_per_s = std::min(
      cruise_m_per_s, m_per_s_to_stop_in(left_m, easy_brakes_m_per_s2(vehicle), tick_seconds / 2));
  const float shed_m_per_s = vehicle.brakes_m_per_s2() * tick_seconds;
  const float m_per_s = std::clamp(wanted_m_per_s, driving.m_per_s - shed_m_per_s,
                                   driving.m_per_s + vehicle.thrust_m_per_s2() * tick_seconds);
  const bool arrives = left_m <= std::max(m_per_s, shed_m_per_s) * tick_seconds;
  driving = under_way(vehicle, driving.heading, arrives ? 0 : m_per_s);
  driving.push_m_per_s2 = driving.throttle = 0;
  return arrives ? left_m : m_per_s * tick_seconds;
}

float seconds_to_drive(const VehicleDef& vehicle, std::span<const Vec3> points,
                       float cruise_m_per_s) {
  std::vector<Vec3> stretches;
  for (std::size_t nth = 1; nth < points.size(); ++nth)
    if (!within(points[nth - 1], points[nth], 1e-3F))
      stretches.push_back(points[nth] - points[nth - 1]);
  const float thrust = vehicle.thrust_m_per_s2() - vehicle.drag_m_per_s2(cruise_m_per_s / 2);
  const float brakes = easy_brakes_m_per_s2(vehicle);

  std::vector<float> m_per_s(stretches.size() + 1);
  const auto reach = [&](std::size_t from, std::size_t to, float m_per_s2) {
    const float metres = glm::length(stretches[std::min(from, to)]);
    m_per_s[to] =
        std::min(m_per_s[to], std::sqrt(m_per_s[from] * m_per_s[from] + 2 * m_per_s2 * metres));
  };
  for (std::size_t nth = 1; nth < stretches.size(); ++nth) {
    m_per_s[nth] =
        std::min(cruise_m_per_s, m_per_s_at_corner(vehicle, stretches[nth - 1], stretches[nth]));
    reach(nth - 1, nth, thrust);
  }
  for (std::size_t nth = stretches.size(); nth > 0; --nth) reach(nth, nth - 1, brakes);

  float seconds = 0;
  for (std::size_t nth = 0; nth < stretches.size(); ++nth) {
    seconds += seconds_between_corners(glm::length(stretches[nth]), m_per_s[nth], m_per_s[nth + 1],
                                       cruise_m_per_s, thrust, brakes);
    if (m_per_s[nth] > 0) continue;
    seconds += delay_s(vehicle);
    if (nth == 0) continue;
    const Vec3 turn =
        turn_between(glm::normalize(stretches[nth - 1]), glm::normalize(stretches[nth]));
    seconds += glm::length(turn) / vehicle.turn_rad_per_s;
  }
  return seconds;
}

}  // namespace yonder::movement
