#include "tools/bench/throng.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/bench/content_folder.h"
#include "tools/bench/drawn_map.h"

namespace yonder::bench {
namespace {

constexpr float farthest_goal_m = 50;
// DetourCrowd slows down from here on, which is not to be held against it.
constexpr float arrived_within_m = 2 * walker_radius_m;
constexpr Tick ticks_between_looks = ticks_per_second / 2;

}  // namespace

std::shared_ptr<const World> load_common(const ThrongPlan& plan) {
  const ContentFolder folder;
  folder.append("world.yaml",
                "format: 1\nname: common\n"
                "players: {kind: walker, start: {map: common, x: 0, z: 0}}\n");
  folder.append("factions.yaml", "walkers:\n");
  folder.append("kinds.yaml", fmt::format("walker: {{faction: walkers, radius: {}, run_speed: {}, "
                                          "avoidance: {}, leash: 1000}}\n",
                                          walker_radius_m, walker_m_per_s, plan.avoidance));
  folder.append("maps/common.tmx", DrawnMap::with_blocks(plan.side_m).as_tmx());
  return folder.load();
}

Throng::Throng(const World& world, int walkers, int side_m, Usher& usher)
    : usher_(usher),
      space_(world.atlas.maps[MapRef{0}].terrain->make_space()),
      side_m_(static_cast<float>(side_m)) {
  std::vector<Vec3> starts;
  Random random{2};
  while (std::ssize(starts) < walkers) {
    const Vec3 start = open_point(random, {}, side_m_);
    const auto touches = [&](Vec3 other) { return within(start, other, 2 * walker_radius_m); };
    if (std::ranges::any_of(starts, touches)) continue;
    starts.push_back(start);
    usher_.add(start);
    Walker& walker = walkers_.emplace_back(Walker{{random.next()}});
    walker.goal = open_point(walker.random, start, farthest_goal_m);
  }
}

double Throng::run(Tick ticks) {
  double spent_ns = 0;
  for (Tick tick = 0; tick < ticks; ++tick) {
    const double began_ns = thread_cpu_ns();
    for (int at = 0; at < std::ssize(walkers_); ++at)
      if (std::exchange(walkers_[at].needs_sending, false)) usher_.send(at, walkers_[at].goal);
    usher_.tick();
    spent_ns += thread_cpu_ns() - began_ns;

    for (int at = 0; at < std::ssize(walkers_); ++at) {
      Walker& walker = walkers_[at];
      if (!within(usher_.position_of(at), walker.goal, arrived_within_m)) continue;
      ++arrivals;
      walker.goal = open_point(walker.random, walker.goal, farthest_goal_m);
      walker.needs_sending = true;
    }
    if (tick % ticks_between_looks == 0) inspect();
  }
  return spent_ns / static_cast<double>(ticks * std::ssize(walkers_));
}

double Throng::neighbours() const {
  double pairs = 0;
  for (int one = 0; one < std::ssize(walkers_); ++one)
    for (int other = 0; other < one; ++other)
      pairs +=
          within(usher_.position_of(one), usher_.position_of(other), neighbours_within_m) ? 1 : 0;
  return 2 * pairs / static_cast<double>(walkers_.size());
}

// The middle of a tile, which is always on the navmesh.
Vec3 Throng::open_point(Random& random, Vec3 near, float within_m) {
  const auto along = [&](float middle) {
    const float high = std::min(middle + within_m, side_m_ - 0.5F);
    return std::floor(random.between(std::max(middle - within_m, 0.0F), high)) + 0.5F;
  };
  while (true) {
    const Vec3 point{along(near.x), 0, along(near.z)};
    if (space_->area_at(point) == AreaKind::ground) return point;
  }
}

void Throng::inspect() {
  constexpr float overlap_m = 0.9F * 2 * walker_radius_m;
  std::vector<Vec3> points(walkers_.size());
  for (int at = 0; at < std::ssize(points); ++at) points[at] = usher_.position_of(at);
  std::ranges::sort(points, {}, [](Vec3 point) { return point.x; });
  for (auto one = points.begin(); one != points.end(); ++one) {
    off_ground += space_->area_at(*one) == AreaKind::ground ? 0 : 1;
    for (auto other = one + 1; other != points.end() && other->x < one->x + overlap_m; ++other)
      overlaps += within(*one, *other, overlap_m) ? 1 : 0;
  }
}

}  // namespace yonder::bench
