#include "tools/tuning/annealing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "sim/core/random.h"
#include "tools/tuning/trial.h"

namespace yonder::tuning {
namespace {

// A change that multiplies the cost by one plus the temperature is kept about once in three.
constexpr float first_temperature = 0.1F;
constexpr float last_temperature = 0.0005F;
// The natural logarithm of the most that one change multiplies a gain by.
constexpr float first_stride = 0.8F;
constexpr float last_stride = 0.05F;
// Without it the best gains are those at the edge of shaking, which would not suit another course.
constexpr float jitter_weight = 5;

std::array<float*, 7> each_gain(VehicleGains& gains) {
  return {&gains.speed.p,    &gains.speed.i,    &gains.speed.d,     &gains.steering.p,
          &gains.steering.i, &gains.steering.d, &gains.look_ahead_s};
}

VehicleGains neighbour_of(VehicleGains gains, float stride, Random& random) {
  const auto all = each_gain(gains);
  for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
    float& gain = *all.at(random.below(all.size()));
    gain *= std::exp(random.between(-stride, stride));
  }
  return as_written(gains);
}

struct Candidate {
  VehicleGains gains;
  Tracking tracking;

  float cost() const { return tracking.error_m() * (1 + jitter_weight * tracking.jitter); }
};

}  // namespace

VehicleGains as_written(VehicleGains gains) {
  gains.look_ahead_s = std::min(gains.look_ahead_s, max_look_ahead_s);
  for (float* gain : each_gain(gains))
    *gain = std::stof(fmt::format("{:.3g}", std::clamp(*gain, 0.01F, max_gain - 1)));
  return gains;
}

Annealed anneal(const LapPlan& plan, VehicleDef vehicle, std::int32_t laps, std::uint64_t seed,
                const std::function<void(std::int32_t lap, float error_m)>& progress) {
  Random random{hash_of(seed, "annealing")};
  Candidate current{vehicle.gains, drive_lap(plan, vehicle)};
  Candidate best = current;
  std::vector<float> errors_m;
  errors_m.reserve(laps);
  for (std::int32_t lap = 1; lap <= laps; ++lap) {
    const auto cooled = [&](float first, float last) {
      return first * std::pow(last / first, static_cast<float>(lap) / static_cast<float>(laps));
    };
    vehicle.gains = neighbour_of(current.gains, cooled(first_stride, last_stride), random);
    const Candidate tried{vehicle.gains, drive_lap(plan, vehicle)};
    const float odds =
        std::pow(current.cost() / tried.cost(), 1 / cooled(first_temperature, last_temperature));
    if (random.unit() < odds) current = tried;
    if (tried.cost() < best.cost()) best = tried;
    errors_m.push_back(best.tracking.error_m());
    if (progress) progress(lap, errors_m.back());
  }
  return {best.gains, std::move(errors_m)};
}

}  // namespace yonder::tuning
