#include "sim/movement/vehicles/dynamics.h"

#include <algorithm>
#include <numbers>

#include "sim/core/time.h"

namespace yonder::movement {

Vec3 turn_between(Vec3 from, Vec3 to) {
  const float cosine = glm::dot(from, to);
  const Vec3 across = to - from * cosine;
  // An acute angle over its sine, to within 1%.
  const float stretch = (14 + std::abs(cosine)) / (9 + 6 * std::abs(cosine));
  if (cosine >= 0) return across * stretch;
  const float sine = glm::length(across);
  const float radians = std::numbers::pi_v<float> - sine * stretch;
  if (sine > 1e-3F) return across * (radians / sine);
  const Vec3 other = std::abs(from.y) < 0.9F ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
  return glm::normalize(glm::cross(other, from)) * radians;
}

Vec3 swung(Vec3 way, Vec3 turn) {
  return glm::normalize(way + turn);
}

Vec3 no_longer_than(Vec3 vector, float length) {
  const float squared = glm::dot(vector, vector);
  return squared <= length * length ? vector : vector * (length / std::sqrt(squared));
}

float most_turn_rad_per_s(const VehicleDef& vehicle, float m_per_s) {
  float most = vehicle.turn_rad_per_s;
  if (m_per_s > 0) most = std::min(most, vehicle.grip_m_per_s2 / m_per_s);
  if (vehicle.turn_radius_m > 0) most = std::min(most, m_per_s / vehicle.turn_radius_m);
  return most;
}

float easy_m_per_s_round(const VehicleDef& vehicle, float radius_m) {
  return 0.75F *
         std::min(vehicle.turn_rad_per_s * radius_m, std::sqrt(vehicle.grip_m_per_s2 * radius_m));
}

float easy_thrust_m_per_s2(const VehicleDef& vehicle, float m_per_s) {
  return 0.7F * (vehicle.thrust_m_per_s2() - vehicle.drag_m_per_s2(m_per_s));
}

float easy_brakes_m_per_s2(const VehicleDef& vehicle) {
  return 0.6F * vehicle.brakes_m_per_s2();
}

Driving under_way(const VehicleDef& vehicle, Vec3 heading, float m_per_s) {
  const float push_m_per_s2 = std::min(vehicle.drag_m_per_s2(m_per_s), vehicle.thrust_m_per_s2());
  return {.heading = heading,
          .wish = heading,
          .m_per_s = m_per_s,
          .push_m_per_s2 = push_m_per_s2,
          .throttle = push_m_per_s2 / vehicle.thrust_m_per_s2(),
          .speed_loop = {.target = m_per_s, .sum = push_m_per_s2},
          .steering_loop = {.target = heading}};
}

void respond(const VehicleDef& vehicle, const Controls& controls, float top_m_per_s,
             Driving& driving) {
  const float share = tick_seconds / (vehicle.response_s + tick_seconds);
  const float force_n =
      driving.throttle * (driving.throttle > 0 ? vehicle.thrust_n : vehicle.brakes_n);
  driving.push_m_per_s2 += (force_n / vehicle.mass_kg - driving.push_m_per_s2) * share;
  const float gained_m_per_s =
      (driving.push_m_per_s2 - vehicle.drag_m_per_s2(driving.m_per_s)) * tick_seconds;
  driving.m_per_s =
      std::clamp(driving.m_per_s + gained_m_per_s, 0.0F, std::max(top_m_per_s, driving.m_per_s));

  Vec3& turn = driving.turn_rad_per_s;
  turn += (driving.steering * vehicle.turn_rad_per_s - turn) * share;
  turn -= driving.heading * glm::dot(turn, driving.heading);
  turn = no_longer_than(turn, most_turn_rad_per_s(vehicle, driving.m_per_s));
  driving.heading = swung(driving.heading, turn * tick_seconds);

  driving.throttle = std::clamp(controls.throttle, -1.0F, 1.0F);
  driving.steering = no_longer_than(controls.steering, 1);
}

}  // namespace yonder::movement
