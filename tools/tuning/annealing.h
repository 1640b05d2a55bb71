// Simulated annealing over a vehicle's gains. It tries small changes by lot, keeps those that lap
// better, and at first keeps some that lap worse, which is how it gets out of a shallow dip.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/state/vehicle_definitions.h"

namespace yonder::tuning {

struct Annealed {
  VehicleGains gains;
  std::vector<float> errors_m;  // of the best gains so far, after each lap
};

// To three digits and within what content may say, so that gains are tried as they will be written.
VehicleGains as_written(VehicleGains gains);

// It starts from the vehicle's own gains. `progress` hears of each lap.
Annealed anneal(const LapPlan& plan, VehicleDef vehicle, std::int32_t laps, std::uint64_t seed,
                const std::function<void(std::int32_t lap, float error_m)>& progress);

}  // namespace yonder::tuning
