#include "formats/world/vehicles.h"

#include <fmt/core.h>

#include <numbers>

#include "sim/movement/vehicles/control.h"

namespace yonder::formats {
namespace {

constexpr double max_mass_kg = 1e12;
constexpr double max_force_n = 1e15;
constexpr float least_m_per_s2 = 0.01F;
constexpr float most_m_per_s2 = 10'000;

float read_force(Value written, float mass_kg, float fallback_n) {
  const std::optional<float> force_n = written.number(0.001, max_force_n);
  if (!force_n || mass_kg == 0) return fallback_n;
  if (*force_n < mass_kg * least_m_per_s2 || *force_n > mass_kg * most_m_per_s2) {
    written.refuse(fmt::format("from {:g} to {:g} newtons for this 'mass'",
                               mass_kg * least_m_per_s2, mass_kg * most_m_per_s2));
    return fallback_n;
  }
  return *force_n;
}

float read_real_seconds(Value written, const Calendar& calendar, float most_s, float fallback_s) {
  const std::optional<Duration> duration = written.duration();
  if (!duration) return fallback_s;
  const auto seconds = static_cast<float>(duration->real_seconds(calendar));
  if (seconds <= most_s) return seconds;
  written.refuse(fmt::format("{:g}s or less", most_s));
  return fallback_s;
}

PidGains read_pid_gains(Value written, const PidGains& fallback) {
  if (!written) return fallback;
  Fields fields(written);
  return {fields.required("p").number(0.001, max_gain).value_or(fallback.p),
          fields.optional("i").number(0, max_gain).value_or(0),
          fields.optional("d").number(0, max_gain).value_or(0)};
}

}  // namespace

std::shared_ptr<const VehicleDef> read_vehicle(Value written, const KindDef& kind,
                                               const Calendar& calendar) {
  if (!written) return nullptr;
  Fields fields(written);
  VehicleDef vehicle{.top_m_per_s = kind.run_m_per_s, .radius_m = kind.radius_m};
  const std::optional<float> mass_kg = fields.required("mass").number(0.1, max_mass_kg);
  vehicle.mass_kg = mass_kg.value_or(1);
  vehicle.thrust_n = read_force(fields.required("thrust"), mass_kg.value_or(0), vehicle.mass_kg);
  vehicle.brakes_n = read_force(fields.optional("brakes"), mass_kg.value_or(0), vehicle.thrust_n);
  vehicle.drag = fields.optional("drag").fraction(0.9).value_or(vehicle.drag);
  vehicle.turn_rad_per_s =
      fields.required("turn_rate").number(1, 360).value_or(90) * std::numbers::pi_v<float> / 180;
  vehicle.turn_radius_m = fields.optional("turn_radius").number(0, 10'000).value_or(0);
  vehicle.grip_m_per_s2 = fields.optional("grip")
                              .number(least_m_per_s2, most_m_per_s2)
                              .value_or(vehicle.turn_rad_per_s * vehicle.top_m_per_s);
  const auto read_time = [&](std::string_view key, float most_s, float& seconds) {
    seconds = read_real_seconds(fields.optional(key), calendar, most_s, seconds);
  };
  read_time("response", 3, vehicle.response_s);
  read_time("smoothing", 3, vehicle.smoothing_s);
  read_time("headway", 30, vehicle.headway_s);
  vehicle.gains = movement::default_gains(vehicle);
  return std::make_shared<const VehicleDef>(vehicle);
}

void load_gains(Loading& loading) {
  for (const Value definition : loading.yaml_definitions("gains.yaml", "gains")) {
    const KindRef ref = loading.find_key(definition, loading.world.kinds, "kind");
    if (!ref) continue;
    KindDef& kind = loading.world.kinds[ref];
    if (!kind.vehicle) {
      definition.error(fmt::format("the kind {} has no 'vehicle'; give it one, or remove its gains",
                                   quote(kind.name)));
      continue;
    }
    VehicleDef vehicle = *kind.vehicle;
    VehicleGains& gains = vehicle.gains;
    Fields fields(definition);
    gains.speed = read_pid_gains(fields.optional("speed"), gains.speed);
    gains.steering = read_pid_gains(fields.optional("steering"), gains.steering);
    gains.look_ahead_s =
        fields.optional("look_ahead").number(0, max_look_ahead_s).value_or(gains.look_ahead_s);
    vehicle.tuned = true;
    kind.vehicle = std::make_shared<const VehicleDef>(vehicle);
  }
}

}  // namespace yonder::formats
