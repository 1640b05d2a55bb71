#include "tools/tuning/first_guess.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/core/time.h"
#include "sim/movement/vehicles/dynamics.h"

namespace yonder::tuning {
namespace {

enum class Control : std::uint8_t { throttle, steering };

// Inputs are in the controllers' units, and both they and outputs count from the steady cruise.
class Rig {
 public:
  Rig(const VehicleDef& vehicle, float m_per_s, Control control)
      : vehicle_(vehicle),
        control_(control),
        steady_(movement::under_way(vehicle, {0, 0, 1}, m_per_s)),
        driving_(steady_) {}

  // One that stays well clear of the vehicle's limits.
  float small_input() const {
    return 0.05F * (control_ == Control::throttle
                        ? vehicle_.thrust_m_per_s2() - steady_.push_m_per_s2
                        : movement::most_turn_rad_per_s(vehicle_, steady_.m_per_s));
  }

  float answer(float input) {
    const float m_per_s2 = steady_.push_m_per_s2 + (control_ == Control::throttle ? input : 0);
    const Vec3 left = glm::cross(Vec3{0, 1, 0}, driving_.heading);
    movement::respond(
        vehicle_,
        {m_per_s2 / (m_per_s2 > 0 ? vehicle_.thrust_m_per_s2() : vehicle_.brakes_m_per_s2()),
         left * (control_ == Control::steering ? input / vehicle_.turn_rad_per_s : 0)},
        INFINITY, driving_);
    turned_ += glm::dot(driving_.turn_rad_per_s, left) * tick_seconds;
    return control_ == Control::throttle ? driving_.m_per_s - steady_.m_per_s : turned_;
  }

 private:
  VehicleDef vehicle_;
  Control control_;
  Driving steady_;
  Driving driving_;
  float turned_ = 0;
};

PidGains gains_of(float p, float integral_s, float derivative_s) {
  return {p, p / integral_s, p * derivative_s};
}

// The tangent at the steepest point gives a slope, and cuts the axis at the apparent delay.
PidGains by_step_response(Rig rig, float response_s) {
  const float input = rig.small_input();
  float slope = 0;
  float delay_s = 0;
  float last = 0;
  for (Tick tick = 1; tick <= ticks_in(1 + 6 * response_s); ++tick) {
    const float output = rig.answer(input) / input;
    const float rise = (output - std::exchange(last, output)) / tick_seconds;
    if (rise <= slope) continue;
    slope = rise;
    delay_s = static_cast<float>(tick) * tick_seconds - output / slope;
  }
  delay_s = std::max(delay_s, tick_seconds);
  return gains_of(1.2F / (std::max(slope, 1e-3F) * delay_s), 2 * delay_s, delay_s / 2);
}

// Under proportional control alone. Zero when the swings die away.
float period_of_swings_s(Rig rig, float gain) {
  constexpr Tick settling_ticks = 120 * ticks_per_second;
  constexpr Tick watched_ticks = 30 * ticks_per_second;
  const float target = rig.small_input() / gain;
  float output = 0;
  for (Tick tick = 0; tick < settling_ticks; ++tick) output = rig.answer(gain * (target - output));
  float least = output;
  float most = output;
  int peaks = 0;
  bool rising = false;
  for (Tick tick = 0; tick < watched_ticks; ++tick) {
    const float next = rig.answer(gain * (target - output));
    if (std::exchange(rising, next > output) && !rising) ++peaks;
    output = next;
    least = std::min(least, output);
    most = std::max(most, output);
  }
  if (most - least < target || peaks == 0) return 0;
  return watched_ticks * tick_seconds / static_cast<float>(peaks);
}

PidGains by_ultimate_sensitivity(const Rig& rig) {
  float calm = 0.01F;
  float swinging = 100;
  for (int halving = 0; halving < 14; ++halving) {
    const float gain = std::sqrt(calm * swinging);
    (period_of_swings_s(rig, gain) > 0 ? swinging : calm) = gain;
  }
  const float period_s = std::max(period_of_swings_s(rig, swinging), 2 * tick_seconds);
  return gains_of(0.6F * swinging, period_s / 2, period_s / 8);
}

}  // namespace

VehicleGains first_guess(const VehicleDef& vehicle, float cruise_m_per_s, Guess guess) {
  const auto gains_for = [&](Control control) {
    const Rig rig(vehicle, cruise_m_per_s, control);
    return guess == Guess::step_response ? by_step_response(rig, vehicle.response_s)
                                         : by_ultimate_sensitivity(rig);
  };
  return {gains_for(Control::throttle), gains_for(Control::steering), vehicle.smoothing_s};
}

}  // namespace yonder::tuning
