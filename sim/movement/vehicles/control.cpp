#include "sim/movement/vehicles/control.h"

#include <algorithm>
#include <utility>

#include "sim/core/time.h"

namespace yonder::movement {
namespace {

template <class T>
T pid_output(const PidGains& gains, PidState<T>& loop, T error, const auto& limited) {
  const T drift = (error - std::exchange(loop.error, error)) / tick_seconds;
  const T sum = loop.sum + error * (gains.i * tick_seconds);
  const T asked = error * gains.p + sum + drift * gains.d;
  const T given = limited(asked);
  const bool winds_up = given != asked && glm::dot(error, asked) > 0;
  loop.sum = limited(winds_up ? loop.sum : sum);
  return given;
}

float share_that_passes_filter(const VehicleDef& vehicle) {
  return tick_seconds / (vehicle.smoothing_s + tick_seconds);
}

float throttle_for(const VehicleDef& vehicle, const Wanted& wanted, Driving& driving) {
  PidState<float>& loop = driving.speed_loop;
  if (wanted.brakes_hard || wanted.m_per_s <= 0 || driving.shunting) {
    loop = {.target = driving.m_per_s};
    return -1;
  }
  loop.target += (wanted.m_per_s - loop.target) * share_that_passes_filter(vehicle);
  const float thrust = vehicle.thrust_m_per_s2();
  const float brakes = vehicle.brakes_m_per_s2();
  const float m_per_s2 =
      pid_output(vehicle.gains.speed, loop, loop.target - driving.m_per_s,
                 [&](float asked) { return std::clamp(asked, -brakes, thrust); });
  return m_per_s2 / (m_per_s2 > 0 ? thrust : brakes);
}

Vec3 steering_for(const VehicleDef& vehicle, Vec3 way, Driving& driving) {
  PidState<Vec3>& loop = driving.steering_loop;
  loop.target =
      swung(loop.target, turn_between(loop.target, way) * share_that_passes_filter(vehicle));
  loop.sum -= driving.heading * glm::dot(loop.sum, driving.heading);
  const float most = most_turn_rad_per_s(vehicle, driving.m_per_s);
  return pid_output(vehicle.gains.steering, loop, turn_between(driving.heading, loop.target),
                    [&](Vec3 asked) { return no_longer_than(asked, most); }) /
         vehicle.turn_rad_per_s;
}

void shunt_toward(const VehicleDef& vehicle, Vec3 way, Driving& driving) {
  const Vec3 turn = turn_between(driving.heading, way);
  const float most = vehicle.turn_rad_per_s * tick_seconds;
  driving.shunting = glm::length(turn) > most;
  driving.heading = driving.shunting ? swung(driving.heading, no_longer_than(turn, most)) : way;
  driving.steering_loop = {.target = driving.heading};
  driving.speed_loop = {};
  driving.turn_rad_per_s = driving.steering = Vec3{};
  driving.push_m_per_s2 = driving.throttle = 0;
}

}  // namespace

VehicleGains default_gains(const VehicleDef& vehicle) {
  const float lag_s = vehicle.response_s + 3 * tick_seconds;
  const float p = 1.5F / lag_s;
  const PidGains gains{p, 0.4F * p / lag_s, 0.7F * p * vehicle.response_s};
  return {gains, gains, vehicle.smoothing_s + tick_seconds};
}

float m_per_s_to_stop_in(float room_m, float brakes_m_per_s2, float delay_s) {
  if (room_m <= 0) return 0;
  const float shed_m_per_s = brakes_m_per_s2 * delay_s;
  return std::sqrt(shed_m_per_s * shed_m_per_s + 2 * brakes_m_per_s2 * room_m) - shed_m_per_s;
}

float delay_s(const VehicleDef& vehicle) {
  return vehicle.smoothing_s + vehicle.response_s + 2 * tick_seconds;
}

void leave_room(const VehicleDef& vehicle, float m_per_s, float room_m, float spare_s,
                Wanted& wanted) {
  wanted.m_per_s = std::min(
      wanted.m_per_s,
      m_per_s_to_stop_in(room_m, easy_brakes_m_per_s2(vehicle), delay_s(vehicle) + spare_s));
  if (m_per_s >
      m_per_s_to_stop_in(room_m, vehicle.brakes_m_per_s2(), vehicle.response_s + 2 * tick_seconds))
    wanted.brakes_hard = true;
}

Vec3 pursue(const VehicleDef& vehicle, const Wanted& wanted, float top_m_per_s, Driving& driving) {
  if (driving.shunting && driving.m_per_s == 0) {
    shunt_toward(vehicle, wanted.way, driving);
    return {};
  }
  const Controls controls{throttle_for(vehicle, wanted, driving),
                          steering_for(vehicle, wanted.way, driving)};
  respond(vehicle, controls, top_m_per_s, driving);
  return driving.heading * (driving.m_per_s * tick_seconds);
}

}  // namespace yonder::movement
