// Two PID controllers turn a wanted speed and direction into throttle and steering. Each target
// passes through a low-pass filter, so that a sudden one gives no jolt, and neither integral grows
// while its control is at its limit.
#pragma once

#include "sim/movement/vehicles/dynamics.h"

namespace yonder::movement {

struct Wanted {
  Vec3 way{};  // of length 1
  float m_per_s = 0;
  bool brakes_hard = false;  // at once, whatever the gains
};

// For a vehicle that has not been tuned.
VehicleGains default_gains(const VehicleDef& vehicle);

// The speed from which it stops within the room, if it begins to brake after the delay.
float m_per_s_to_stop_in(float room_m, float brakes_m_per_s2, float delay_s);
// Between a change of target and the vehicle's answer.
float delay_s(const VehicleDef& vehicle);
// Lowers the wanted speed, so that it could stop within the room with `spare_s` in hand.
void leave_room(const VehicleDef& vehicle, float m_per_s, float room_m, float spare_s,
                Wanted& wanted);

// Runs the controllers and the vehicle for one tick, and returns the step that it would take.
Vec3 pursue(const VehicleDef& vehicle, const Wanted& wanted, float top_m_per_s, Driving& driving);

}  // namespace yonder::movement
