// Ziegler and Nichols's two rules for a PID controller's gains. Each is an experiment on the
// vehicle as it cruises in a straight line, once with its throttle and once with its steering.
#pragma once

#include <cstdint>

#include "sim/state/vehicle_definitions.h"

namespace yonder::tuning {

enum class Guess : std::uint8_t {
  step_response,         // from how late and how steeply it answers a step of the control
  ultimate_sensitivity,  // from the gain at which it never stops swinging, and the period of that
};

// The rules say nothing of the look-ahead, which is just what makes up for the filter's delay.
VehicleGains first_guess(const VehicleDef& vehicle, float cruise_m_per_s, Guess guess);

}  // namespace yonder::tuning
