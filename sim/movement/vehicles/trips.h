// A vehicle on an ordinary path, which has corners and an end. It slows for each corner, stops and
// shunts round one that is too sharp, and brakes for the end. The far model times it alike.
#pragma once

#include <span>

#include "sim/movement/vehicles/control.h"
#include "sim/state/motion.h"

namespace yonder::movement {

// Drops the corners that it has reached, but never the last.
void pass_corners(const VehicleDef& vehicle, Vec3 position, const Driving& driving, bool flown,
                  Motion& motion);
Wanted keep_to_path(const VehicleDef& vehicle, Vec3 position, const Motion& motion,
                    float cruise_m_per_s, bool flown, Driving& driving);

// The last stretch, which is no longer than its radius, is straight in whatever its heading.
bool may_dock(const VehicleDef& vehicle, const Driving& driving, float left_m);
// Returns the length of this tick's step, which is `left_m` when it has arrived.
float dock(const VehicleDef& vehicle, float left_m, float cruise_m_per_s, Driving& driving);

// From rest to rest, if it sets off facing the right way.
float seconds_to_drive(const VehicleDef& vehicle, std::span<const Vec3> points,
                       float cruise_m_per_s);

}  // namespace yonder::movement
