#include "tools/motion/handling.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/space/open_space.h"
#include "tools/motion/proving_ground.h"

namespace yonder::motion {
namespace {

constexpr Tick longest_manoeuvre_ticks = 600 * ticks_per_second;
constexpr float outlier_times = 3;
constexpr std::size_t fewest_to_compare = 3;

void steer_at(ProvingGround& ground, Vec3 way, float m_per_s) {
  ground.order(intent::Steer{way});
  ground.body().motion.m_per_s = m_per_s;
}

// Until it has held the speed for a while. Returns what it has then.
float get_up_to_speed(ProvingGround& ground, float m_per_s) {
  steer_at(ground, {0, 0, 1}, m_per_s);
  float reached = 0;
  Tick held = 0;
  for (Tick tick = 0; tick < longest_manoeuvre_ticks && held < ticks_per_second; ++tick) {
    reached = glm::length(ground.tick()) / tick_seconds;
    // Back to where floats are finest.
    ground.body().location.position = {};
    held = std::abs(reached - m_per_s) <= m_per_s / 200 ? held + 1 : 0;
  }
  return reached;
}

Manoeuvres manoeuvres_at(const World& world, KindRef kind, float m_per_s) {
  const std::shared_ptr<const Terrain> endless = open_space({Vec3{-1e7F}, Vec3{1e7F}});
  const Location middle{world.atlas.maps.refs().front()};

  ProvingGround straight(world, kind, middle, endless.get());
  Manoeuvres found{get_up_to_speed(straight, m_per_s)};
  straight.order(intent::Halt{});
  for (Tick tick = 0; tick < longest_manoeuvre_ticks; ++tick)
    if (straight.tick() == Vec3{}) break;
  found.stopping_m = glm::length(straight.body().location.position);

  ProvingGround bend(world, kind, middle, endless.get());
  get_up_to_speed(bend, m_per_s);
  steer_at(bend, {0, 0, -1}, m_per_s);
  for (Tick tick = 0; tick < longest_manoeuvre_ticks; ++tick) {
    bend.tick();
    if (bend.body().facing.z < -0.999F) break;
  }
  found.turning_radius_m = std::abs(bend.body().location.position.x) / 2;
  return found;
}

void flag_outliers_in(std::span<Handling> kinds, float Manoeuvres::* metres,
                      std::string_view what) {
  const auto is_compared = [](const Handling& kind) {
    return kind.is_vehicle && kind.running.m_per_s > 0;
  };
  const auto seconds_of = [&](const Handling& kind) {
    return kind.running.*metres / kind.running.m_per_s;
  };
  std::vector<float> seconds;
  for (const Handling& kind : kinds)
    if (is_compared(kind)) seconds.push_back(seconds_of(kind));
  if (seconds.size() < fewest_to_compare) return;
  std::ranges::sort(seconds);
  const float median_s = (seconds[(seconds.size() - 1) / 2] + seconds[seconds.size() / 2]) / 2;
  for (Handling& kind : kinds) {
    if (!is_compared(kind)) continue;
    const float own_s = seconds_of(kind);
    if (own_s > median_s * outlier_times || own_s < median_s / outlier_times)
      kind.flags.push_back(
          fmt::format("its {} is {:.2g} s of its run, and the median vehicle's is {:.2g} s", what,
                      own_s, median_s));
  }
}

}  // namespace

Handling measure_handling(const World& world, KindRef kind) {
  constexpr int charted_speeds = 8;
  const KindDef& definition = world.kinds[kind];
  Handling handling{definition.name, definition.vehicle != nullptr,
                    manoeuvres_at(world, kind, definition.walk_m_per_s)};
  for (int nth = 1; nth <= charted_speeds; ++nth)
    handling.by_speed.push_back(manoeuvres_at(
        world, kind, definition.run_m_per_s * static_cast<float>(nth) / charted_speeds));
  handling.running = handling.by_speed.back();
  const float run_m_per_s = definition.run_m_per_s;
  if (handling.running.m_per_s < 0.95F * run_m_per_s)
    handling.flags.push_back(fmt::format("it gets to {:.3g} m/s, and its run is {:.3g} m/s",
                                         handling.running.m_per_s, run_m_per_s));
  return handling;
}

void flag_outliers(std::span<Handling> kinds) {
  flag_outliers_in(kinds, &Manoeuvres::stopping_m, "stopping distance");
  flag_outliers_in(kinds, &Manoeuvres::turning_radius_m, "turning radius");
}

}  // namespace yonder::motion
