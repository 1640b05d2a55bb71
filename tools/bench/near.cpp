#include "tools/bench/near.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/far/spawns.h"
#include "sim/state/sector_state.h"
#include "tools/bench/crowd_baseline.h"
#include "tools/bench/marches.h"
#include "tools/bench/rig.h"

namespace yonder::bench {
namespace {

constexpr int district_m = 80;
constexpr int most_districts_across = 10;  // of one map
constexpr int bodies_per_district = 100;
constexpr int strays_per_district = 54;
constexpr int villagers_per_district = 16;
constexpr int band_size = 5;
constexpr float players_beat_m = 10;
constexpr Tick ticks_between_runs = 3 * ticks_per_second;

struct District {
  Location middle;
  std::string red_band;  // the spawn that its player shoots at
};

struct Layout {
  std::vector<DrawnMap> maps;
  std::vector<Villagers> villagers;
  std::vector<District> districts;

  // Three fights of five a side along one diagonal, and two houses on the other.
  void add_district(int x, int z) {
    DrawnMap& map = maps.back();
    const Plot middle{x + 35, z + 35, 10};
    map.add_clearing({x + 28, z + 28, 24});
    const std::string red_band = map.add_spawn("red_band", middle);
    map.add_spawn("blue_band", middle);
    for (const auto& [sort, at] : {std::pair("band", 8), {"squad", 62}}) {
      map.add_clearing({x + at, z + at, 10});
      for (const char* side : {"red", "blue"})
        map.add_spawn(fmt::format("{}_{}", side, sort), {x + at, z + at, 10});
    }
    map.add_spawn("stray", {x, z, district_m}, strays_per_district);
    map.add_spawn("cart", {x, z, district_m}, 1);
    const Villagers& folk = villagers.emplace_back(
        Villagers{fmt::format("home_{}", districts.size()),
                  fmt::format("yard_{}", districts.size()), villagers_per_district});
    map.add_place(folk.home, {x + 52, z + 16, 12});
    map.add_place(folk.workplace, {x + 22, z + 46, 12});
    const auto number = static_cast<std::uint32_t>(maps.size() - 1);
    districts.push_back(
        {{MapRef{number}, middle.middle()}, fmt::format("march_{}#{}", number, red_band)});
  }
};

Layout lay_out_districts(int count) {
  const int across = std::min(most_districts_across, static_cast<int>(std::ceil(std::sqrt(count))));
  Layout layout;
  for (int nth = 0; nth < count; ++nth) {
    const int on_map = nth % (across * across);
    if (on_map == 0) layout.maps.push_back(DrawnMap::with_blocks(across * district_m));
    layout.add_district(on_map % across * district_m, on_map / across * district_m);
  }
  return layout;
}

// Each player runs about the middle of a district, and shoots into its fight once a second.
class Marches {
 public:
  explicit Marches(const NearPlan& plan) : Marches(plan, lay_out_districts(plan.districts)) {
    for (const RecordId player : rig_.players()) rig_.mail(player, QuestOrder{.quest = "cull"});
    run(plan.settling_ticks);
    rig_.takings = {};
  }

  // Returns the nanoseconds of a living body's tick.
  double run(Tick ticks) {
    const double bodies_before = rig_.takings.bodies;
    double spent_ns = 0;
    for (Tick tick = 0; tick < ticks; ++tick) {
      for (std::size_t nth = 0; nth < rig_.players().size(); ++nth) play(nth);
      spent_ns += rig_.tick();
    }
    return spent_ns / std::max(rig_.takings.bodies - bodies_before, 1.0);
  }

  const Rig& rig() const { return rig_; }

 private:
  Marches(const NearPlan& plan, Layout layout)
      : rig_(load_marches(layout.maps, layout.villagers), starts_of(plan, layout)),
        districts_(std::move(layout.districts)) {}

  static std::vector<Location> starts_of(const NearPlan& plan, const Layout& layout) {
    std::vector<Location> starts;
    for (const District& district : layout.districts)
      if (plan.players_stay) starts.push_back(district.middle);
    return starts;
  }

  void play(std::size_t nth) {
    const Tick phase = rig_.state().now.tick + static_cast<Tick>(nth);
    const RecordId player = rig_.players()[nth];
    const District& district = districts_[nth];
    if (phase % ticks_between_runs == 0) {
      const Vec3 offset{random_.between(-1.0F, 1.0F), 0, random_.between(-1.0F, 1.0F)};
      rig_.command(player, command::MoveTo{district.middle.position + offset * players_beat_m});
    } else if (phase % ticks_per_second == 1) {
      const auto slot = static_cast<std::int32_t>(random_.between(std::int64_t{0}, band_size - 1));
      rig_.command(player, command::UseSkill{rig_.state().now.world.skills.find("arrow"),
                                             far::monster_id(district.red_band, slot)});
    }
  }

  Rig rig_;
  std::vector<District> districts_;
  Random random_{1};
};

void check_marches(const NearPlan& plan, const Takings& it, Report& report) {
  const double brains = it.bodies / it.ticks() - plan.districts;
  report.fault_if(it.bodies / it.ticks() < plan.districts * bodies_per_district,
                  "too few bodies were near");
  report.fault_if(it.fighting < it.bodies / 4, "less than a quarter were fighting");
  report.fault_if(it.walking < it.bodies / 2, "less than half were walking");
  report.fault_if(it.per_second(it.looks) < 4 * brains,
                  "bodies looked less often than every 250 ms");
  report.fault_if(it.waiting > it.bodies / 100, "over 1% were kept waiting for a path");
  report.fault_if(it.per_second(it.blows) < it.fighting / it.ticks() / 4,
                  "the fighters hardly struck");
  report.fault_if(it.deaths == 0, "nobody died");
  report.fault_if(it.lines == 0, "no scenario spoke");
}

}  // namespace

Report measure_near(int rounds, const NearPlan& plan) {
  Marches marches(plan);
  const std::shared_ptr<const World> common = load_common(plan.baseline);
  DetourUsher detour(*common, plan.baseline.walkers);
  Throng throng(*common, plan.baseline.walkers, plan.baseline.side_m, detour);
  Report report = compare(
      rounds, "ns a body's tick", [&] { return marches.run(plan.round_ticks); },
      [&] { return throng.run(plan.round_ticks); });
  marches.rig().account(report);
  check_marches(plan, marches.rig().takings, report);
  return report;
}

}  // namespace yonder::bench
