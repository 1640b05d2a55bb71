#include "tools/bench/crowd.h"

#include <fmt/core.h>

#include "sim/movement/crowd/crowd.h"
#include "sim/movement/movement.h"
#include "tools/bench/crowd_baseline.h"

namespace yonder::bench {
namespace {

constexpr std::int32_t ushers_search_steps = 50'000;  // as brains have in a tick

// What a sector does with an intent to go somewhere, and in its phase of movement.
class OwnUsher final : public Usher {
 public:
  explicit OwnUsher(const World& world) : now_{world, world.seed, SectorRef{0}} {}

  void add(Vec3 start) override {
    bodies_.add({.id = RecordId::from_hash(RecordType::monster, scramble(bodies_.size() + 1)),
                 .kind = KindRef{0},
                 .location = {MapRef{0}, start},
                 .home = start});
  }

  void send(int walker, Vec3 goal) override {
    const Refusal refusal = movement::start(now_, spaces_, bodies_[walker], intent::GoTo{goal});
    require(refusal == Refusal::none, "every goal can be reached");
  }

  void tick() override {
    ++now_.tick;
    spaces_.allow_searches(ushers_search_steps);
    movement::avoid(now_, spaces_, bodies_, events_, crowd_);
    movement::advance(now_.world, spaces_, bodies_, events_);
  }

  Vec3 position_of(int walker) const override {
    return (bodies_.begin() + walker)->location.position;
  }

 private:
  Moment now_;
  Spaces spaces_{now_.world.atlas};
  Bodies bodies_;
  Events events_;
  std::shared_ptr<movement::Crowd> crowd_;
};

Report measure_throng(int rounds, const ThrongPlan& plan, const World& world,
                      const std::string& name, int side_m) {
  OwnUsher own(world);
  DetourUsher detour(world, plan.walkers);
  Throng ours(world, plan.walkers, side_m, own);
  Throng theirs(world, plan.walkers, side_m, detour);
  Report report = compare(
      rounds, "ns an agent-update", [&] { return ours.run(plan.round_ticks); },
      [&] { return theirs.run(plan.round_ticks); });
  const auto add = [&](const char* key, auto figure) {
    report.figures.emplace_back(name + "_" + key, static_cast<double>(figure));
  };
  add("ours", report.ours);
  add("baseline", report.baseline);
  add("ratio", report.ratio());
  add("neighbours", theirs.neighbours());
  add("arrivals", ours.arrivals);
  add("baseline_arrivals", theirs.arrivals);
  add("overlaps", ours.overlaps);
  add("baseline_overlaps", theirs.overlaps);
  const auto fault_if = [&](bool is_wrong, const char* what) {
    if (is_wrong) report.faults.push_back(fmt::format("in the {} case, {}", name, what));
  };
  fault_if(theirs.arrivals == 0, "none of DetourCrowd's walkers arrived");
  fault_if(ours.arrivals < theirs.arrivals, "fewer arrived than with DetourCrowd");
  fault_if(ours.overlaps > theirs.overlaps, "more overlapped than with DetourCrowd");
  fault_if(ours.off_ground > 0, "a walker left the ground");
  return report;
}

}  // namespace

Report measure_crowd(int rounds, const ThrongPlan& plan) {
  const std::shared_ptr<const World> world = load_common(plan);
  const Report sparse = measure_throng(rounds, plan, *world, "sparse", plan.side_m);
  const Report dense = measure_throng(rounds, plan, *world, "dense", plan.dense_side_m);
  const Report& worse = sparse.ratio() > dense.ratio() ? sparse : dense;
  Report report{worse.ours, worse.baseline, worse.unit};
  for (const Report* each : {&sparse, &dense}) {
    report.figures.insert(report.figures.end(), each->figures.begin(), each->figures.end());
    report.faults.insert(report.faults.end(), each->faults.begin(), each->faults.end());
  }
  return report;
}

}  // namespace yonder::bench
