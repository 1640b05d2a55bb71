#include "tools/motion/patrol_trials.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/far/momentum.h"
#include "sim/far/patrols.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/laps.h"
#include "sim/verbs/patrolling.h"
#include "tools/motion/proving_ground.h"

namespace yonder::motion {
namespace {

constexpr Tick ticks_between_aims = 12;  // as the leaf `patrol`
constexpr float most_lag_s = 3;

struct Worst {
  float metres = 0;
  Vec3 at{};

  void note(float found_m, Vec3 where) {
    if (found_m > metres) *this = {found_m, where};
  }
};

float stray_from_lane_m(const CourseDef& course, const Body& body) {
  const Vec3 here = body.location.position;
  const float along_m = movement::along_anywhere(course, here, body.driving.along_m);
  return glm::length(
      movement::as_travelled(here - movement::point_in_lane(course, along_m, 0), course.flown));
}

PatrolTrial try_patrol(const World& world, const MonsterRecord& member, KindRef kind) {
  const SpawnDef& spawn = world.spawns[member.spawn];
  const LapPlan* lap = spawn.round.lap.get();
  const far::Station start = far::last_station(world, member, world.calendar.start);
  ProvingGround ground(world, kind, {spawn.map, start.point});
  Body& body = ground.body();
  body.spawn = member.spawn;
  if (lap) {
    body.driving = movement::on_plan(*lap, *world.kinds[kind].vehicle,
                                     far::seconds_into_lap(world, member, start.due), 0);
    body.facing = body.driving.heading;
  }
  const auto round_s = static_cast<float>(world.calendar.real_seconds_in(spawn.round.period));
  Worst lag;
  Worst stray;
  for (Tick tick = 0; tick < ticks_in(round_s); ++tick) {
    if (tick % ticks_between_aims == 0)
      if (const auto next = verbs::next_on_round(world, member, body, ground.time()))
        ground.order(*next);
    ground.tick();
    const Vec3 here = body.location.position;
    lag.note(glm::distance(here, far::last_station(world, member, ground.time()).point), here);
    if (lap) stray.note(stray_from_lane_m(*lap->course, body), here);
  }

  const float mean_m_per_s = Path{.points = spawn.round.lanes.front()}.length_m() / round_s;
  // Where a patrol pauses, it goes much faster than its mean.
  const float pace_m_per_s =
      lap ? mean_m_per_s : std::max(mean_m_per_s, world.kinds[kind].walk_m_per_s);
  PatrolTrial trial{
      spawn.name,  spawn.label, world.kinds[kind].name, round_s, lag.metres / pace_m_per_s,
      stray.metres};
  if (lap && stray.metres > lap->course->lane_width_m() / 2)
    trial.flags.push_back(
        fmt::format("it leaves its lane, and is {:.3g} m from the middle at {:.0f},{:.0f}",
                    stray.metres, stray.at.x, stray.at.z));
  if (trial.worst_lag_s > most_lag_s)
    trial.flags.push_back(fmt::format("it is {:.3g} m from where it is due at {:.0f},{:.0f}",
                                      lag.metres, lag.at.x, lag.at.z));
  return trial;
}

}  // namespace

std::vector<PatrolTrial> try_patrols(const World& world) {
  std::vector<PatrolTrial> trials;
  for (const SpawnRef ref : world.spawns.refs()) {
    const SpawnDef& spawn = world.spawns[ref];
    if (!spawn.patrols) continue;
    std::map<KindRef, PatrolTrial> worst;
    const auto try_slot = [&](KindRef kind, std::int32_t slot) {
      const auto known = worst.find(kind);
      // Only in a formation does each slot have a way of its own.
      if (known != worst.end() && spawn.round.lanes.size() == 1) return;
      PatrolTrial trial = try_patrol(world, {.spawn = ref, .slot = slot}, kind);
      if (known == worst.end() || trial.worst_lag_s > known->second.worst_lag_s)
        worst[kind] = std::move(trial);
    };
    for (std::int32_t slot = 0; slot < spawn.count; ++slot) {
      try_slot(slot < std::ssize(spawn.first_kinds) ? spawn.first_kinds[slot] : spawn.kind, slot);
      for (const RareVariant& rare : spawn.rares) try_slot(rare.kind, slot);
    }
    for (auto& [kind, trial] : worst) trials.push_back(std::move(trial));
  }
  return trials;
}

}  // namespace yonder::motion
