#include "tools/bench/crush.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/far/spawns.h"
#include "sim/state/sector_state.h"
#include "tools/bench/marches.h"
#include "tools/bench/rig.h"

namespace yonder::bench {
namespace {

constexpr Plot pit{33, 33, 30};  // inside one cell, of the default 32 m
constexpr Plot town{8, 8, 80};   // all within sight of its middle
constexpr int house_m = 10;
constexpr Vec3 outskirts{300, 0, 300};

// Each player keeps on the move, shoots at a monster once a second, and sweeps when it can.
class Melee {
 public:
  Melee(int a_side, bool players_fight) : players_fight_(players_fight), rig_(stage(a_side)) {
    run(5 * ticks_per_second);
    rig_.takings = {};
  }

  // Returns the nanoseconds of a living body's tick.
  double run(Tick ticks) {
    const double bodies_before = rig_.takings.bodies;
    double spent_ns = 0;
    for (Tick tick = 0; tick < ticks; ++tick) {
      for (std::size_t nth = 0; players_fight_ && nth < rig_.players().size(); ++nth) play(nth);
      spent_ns += rig_.tick();
    }
    return spent_ns / (rig_.takings.bodies - bodies_before);
  }

  const Rig& rig() const { return rig_; }

 private:
  Rig stage(int a_side) {
    DrawnMap map(96, 96);
    wolves_ = "march_0#" + map.add_spawn("wolf", pit, a_side);
    std::vector<Location> players(a_side);
    for (Location& player : players) player = {MapRef{0}, point_in_pit()};
    return {load_marches({map}, {}), players};
  }

  Vec3 point_in_pit() {
    const Vec3 offset{random_.between(-0.5F, 0.5F), 0, random_.between(-0.5F, 0.5F)};
    return pit.middle() + offset * static_cast<float>(pit.side);
  }

  void play(std::size_t nth) {
    const Tick phase = rig_.state().now.tick + static_cast<Tick>(nth);
    const RecordId player = rig_.players()[nth];
    if (phase % (3 * ticks_per_second) == 0) rig_.command(player, command::MoveTo{point_in_pit()});
    if (phase % ticks_per_second != 1) return;
    const auto slot = random_.between(std::int64_t{0}, std::ssize(rig_.players()) - 1);
    const Body* foe =
        rig_.state().bodies.find(far::monster_id(wolves_, static_cast<std::int32_t>(slot)));
    const Body* self = rig_.state().bodies.find(player);
    if (!foe || !self) return;
    const bool is_close = within(self->location.position, foe->location.position, 4);
    const SkillRef skill = rig_.state().now.world.skills.find(is_close ? "sweep" : "arrow");
    rig_.command(player, command::UseSkill{skill, foe->id});
  }

  bool players_fight_;
  Random random_{1};
  std::string wolves_;
  Rig rig_;
};

std::shared_ptr<const World> load_town(int people) {
  constexpr int houses_across = town.side / house_m;
  constexpr int houses = houses_across * houses_across;
  DrawnMap map(320, 320);
  std::vector<Villagers> villagers;
  for (int house = 0; house < houses; ++house) {
    map.add_place(fmt::format("house_{}", house),
                  {town.x + house % houses_across * house_m,
                   town.z + house / houses_across * house_m, house_m});
    villagers.push_back({fmt::format("house_{}", house), fmt::format("house_{}", house ^ 9),
                         people / houses + (house < people % houses ? 1 : 0)});
  }
  return load_marches({map}, villagers);
}

}  // namespace

Report measure_melee(int rounds, const MeleePlan& plan) {
  Melee ours(plan.a_side, plan.players_fight);
  Melee tenth(std::max(plan.a_side / 10, 1), plan.players_fight);
  Report report = compare(
      rounds, "ns a body's tick", [&] { return ours.run(plan.round_ticks); },
      [&] { return tenth.run(plan.round_ticks); });
  ours.rig().account(report);
  const Takings& it = ours.rig().takings;
  report.fault_if(it.fighting < it.bodies * 0.75, "over a quarter stood by");
  report.fault_if(it.deaths == 0, "no monster died");
  return report;
}

Report measure_arrival(int rounds, const ArrivalPlan& plan) {
  const std::shared_ptr<const World> world = load_town(plan.people);
  std::unique_ptr<Rig> rig;
  Tick ticks_to_wake = 0;
  const auto arrive = [&] {
    rig = std::make_unique<Rig>(world, std::vector<Location>{{MapRef{0}, outskirts}});
    // The town is on its way to work by then.
    for (Tick tick = 0; tick < 40 * ticks_per_second; ++tick) rig->tick();
    rig->takings = {};
    rig->mail(rig->players().front(),
              TeleportOrder{.site = {.map = "march_0", .position = town.middle()}});
    ticks_to_wake = 0;
    for (Tick tick = 1; tick <= plan.stay_ticks; ++tick) {
      rig->tick();
      if (ticks_to_wake == 0 && std::ssize(rig->state().bodies) > plan.people) ticks_to_wake = tick;
    }
    return rig->takings.tick_ms_at(100);
  };
  Report report =
      compare(rounds, "ms, the longest tick", arrive, [] { return tick_seconds * 1000.0; });
  report.figures.emplace_back("ticks_to_wake", static_cast<double>(ticks_to_wake));
  rig->account(report);
  report.fault_if(ticks_to_wake == 0, "the town did not all wake");
  return report;
}

}  // namespace yonder::bench
