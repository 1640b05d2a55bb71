// How a vehicle answers its controls. They take effect a tick late, and then gradually. Nothing
// that a controller asks for can take it past its limits.
#pragma once

#include "sim/movement/travelled.h"
#include "sim/state/driving.h"
#include "sim/state/vehicle_definitions.h"

namespace yonder::movement {

struct Controls {
  float throttle = 0;
  Vec3 steering{};
};

// The turn from one direction to another, in radians. A turn right about is level.
Vec3 turn_between(Vec3 from, Vec3 to);
// For small turns.
Vec3 swung(Vec3 way, Vec3 turn);
Vec3 no_longer_than(Vec3 vector, float length);

float most_turn_rad_per_s(const VehicleDef& vehicle, float m_per_s);

// These three keep something in hand, which the controllers need in order to mend their errors.
float easy_m_per_s_round(const VehicleDef& vehicle, float radius_m);
float easy_thrust_m_per_s2(const VehicleDef& vehicle, float m_per_s);
float easy_brakes_m_per_s2(const VehicleDef& vehicle);

// One that has long gone straight on at that speed.
Driving under_way(const VehicleDef& vehicle, Vec3 heading, float m_per_s);

// Changes its speed and heading by one tick, and then sets the controls.
void respond(const VehicleDef& vehicle, const Controls& controls, float top_m_per_s,
             Driving& driving);

}  // namespace yonder::movement
