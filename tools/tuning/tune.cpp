#include "tools/tuning/tune.h"

#include <algorithm>

#include "sim/movement/vehicles/laps.h"
#include "tools/tuning/annealing.h"

namespace yonder::tuning {
namespace {

VehicleDef with_gains(VehicleDef vehicle, const VehicleGains& gains) {
  vehicle.gains = gains;
  return vehicle;
}

Comparison compare(std::string name, const LapPlan& plan, const VehicleDef& vehicle,
                   const Tuned& tuned) {
  Comparison both{std::move(name), plan};
  both.before = drive_lap(plan, with_gains(vehicle, tuned.first_guess), &both.trace_before);
  both.after = drive_lap(plan, with_gains(vehicle, tuned.gains), &both.trace_after);
  return both;
}

void compare_on_patrols(const World& world, KindRef kind, Tuned& tuned) {
  for (const SpawnDef& spawn : world.spawns) {
    const LapPlan* plan = spawn.round.lap.get();
    if (!plan || plan->course == tuned.tuned_on.plan.course) continue;
    const bool drives_it = spawn.kind == kind || std::ranges::count(spawn.first_kinds, kind) > 0 ||
                           std::ranges::count(spawn.rares, kind, &RareVariant::kind) > 0;
    if (drives_it && std::ranges::count(tuned.unseen, plan->course->name, &Comparison::name) == 0)
      tuned.unseen.push_back(compare(plan->course->name, *plan, *world.kinds[kind].vehicle, tuned));
  }
}

}  // namespace

Tuned tune(const World& world, KindRef kind, const Settings& settings) {
  const VehicleDef& vehicle = *world.kinds[kind].vehicle;
  const float cruise_m_per_s = world.kinds[kind].walk_m_per_s;
  const auto plan_on = [&](const std::shared_ptr<const CourseDef>& course) {
    return movement::plan_lap(course, {&vehicle, 1}, cruise_m_per_s);
  };
  const LapPlan plan = plan_on(
      settings.course ? settings.course : make_test_course(vehicle, cruise_m_per_s, settings.seed));
  const VehicleDef start =
      with_gains(vehicle, as_written(first_guess(vehicle, cruise_m_per_s, settings.guess)));
  Annealed annealed = anneal(plan, start, settings.laps, settings.seed, settings.progress);
  Tuned tuned{.kind = world.kinds[kind].name, .guess = settings.guess};
  tuned.first_guess = start.gains;
  tuned.gains = annealed.gains;
  tuned.errors_m = std::move(annealed.errors_m);
  tuned.tuned_on = compare(plan.course->name, plan, vehicle, tuned);
  tuned.unseen.push_back(compare("second test course",
                                 plan_on(make_test_course(vehicle, cruise_m_per_s, ~settings.seed)),
                                 vehicle, tuned));
  compare_on_patrols(world, kind, tuned);
  return tuned;
}

std::string name_of(Guess guess) {
  return guess == Guess::step_response ? "step response" : "ultimate sensitivity";
}

}  // namespace yonder::tuning
