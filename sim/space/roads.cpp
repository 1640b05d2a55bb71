#include "sim/space/roads.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <queue>

namespace yonder {
namespace {

// Walkers get on and off a road at its stones, which lie this far apart at most.
constexpr float stone_spacing_m = 4;
// Wide enough that two roads cannot cross between their stones unjoined.
constexpr float junction_m = 3;
constexpr float snap_m = 2;
constexpr std::uint32_t no_stone = std::numeric_limits<std::uint32_t>::max();

bool lies_between(Vec3 before, Vec3 point, Vec3 after) {
  constexpr float slack_m = 0.01F;
  const Vec3 across = glm::cross(point - before, after - before);
  return glm::length(across) <= slack_m * glm::distance(before, after) &&
         glm::dot(point - before, after - point) >= 0;
}

void append(std::vector<Vec3>& points, const std::vector<Vec3>& more) {
  for (const Vec3 point : more) {
    if (points.size() >= 2 && lies_between(points[points.size() - 2], points.back(), point))
      points.pop_back();
    if (points.empty() || points.back() != point) points.push_back(point);
  }
}

}  // namespace

Roads::Roads(Space& space, const std::vector<DrawnRoad>& drawn, float off_road_cost)
    : off_road_cost_(off_road_cost) {
  for (const DrawnRoad& road : drawn) {
    std::optional<Vec3> last;
    for (const Vec3 corner : road) {
      const std::optional<Vec3> open = space.nearest_open(corner, snap_m, dry_land);
      if (!open) continue;
      if (last) lay(space.find_path(*last, *open, dry_land));
      last = open;
    }
  }
  join_crossings(space);
}

void Roads::lay(const Path& stretch) {
  if (stretch.status != PathStatus::complete) return;
  stones_.push_back({stretch.points.front()});
  for (std::size_t at = 1; at < stretch.points.size(); ++at) {
    const Vec3 from = stretch.points[at - 1];
    const Vec3 way = stretch.points[at] - from;
    const auto count = static_cast<int>(std::ceil(glm::length(way) / stone_spacing_m));
    for (int step = 1; step <= count; ++step) {
      stones_.push_back({from + way * (static_cast<float>(step) / static_cast<float>(count))});
      const auto laid = static_cast<std::uint32_t>(stones_.size() - 1);
      join(laid - 1, laid);
    }
  }
}

void Roads::join(std::uint32_t a, std::uint32_t b) {
  if (std::ranges::count(stones_[a].neighbours, b) > 0) return;
  stones_[a].neighbours.push_back(b);
  stones_[b].neighbours.push_back(a);
}

void Roads::join_crossings(Space& space) {
  std::vector<std::uint32_t> by_x(stones_.size());
  std::iota(by_x.begin(), by_x.end(), 0);
  std::ranges::sort(by_x, {},
                    [&](std::uint32_t it) { return std::pair(stones_[it].position.x, it); });
  for (auto a = by_x.begin(); a != by_x.end(); ++a) {
    const Vec3 here = stones_[*a].position;
    for (auto b = a + 1; b != by_x.end() && stones_[*b].position.x - here.x <= junction_m; ++b) {
      const Vec3 there = stones_[*b].position;
      if (within(here, there, junction_m) && is_straight_walk(space, here, there)) join(*a, *b);
    }
  }
}

std::vector<Vec3> Roads::cheapest_run(Vec3 from, Vec3 to) const {
  using Reached = std::pair<float, std::uint32_t>;
  std::vector<float> cost(stones_.size());
  std::vector<std::uint32_t> previous(stones_.size(), no_stone);
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  Reached best{off_road_cost_ * glm::distance(from, to), no_stone};
  for (std::uint32_t stone = 0; stone < stones_.size(); ++stone) {
    cost[stone] = off_road_cost_ * glm::distance(from, stones_[stone].position);
    if (cost[stone] < best.first) frontier.emplace(cost[stone], stone);
  }
  while (!frontier.empty() && frontier.top().first < best.first) {
    const auto [so_far, stone] = frontier.top();
    frontier.pop();
    if (so_far > cost[stone]) continue;
    const Vec3 here = stones_[stone].position;
    if (previous[stone] != no_stone)
      best = std::min(best, {so_far + off_road_cost_ * glm::distance(here, to), stone});
    for (const std::uint32_t next : stones_[stone].neighbours) {
      const float further = so_far + glm::distance(here, stones_[next].position);
      if (further >= cost[next]) continue;
      cost[next] = further;
      previous[next] = stone;
      frontier.emplace(further, next);
    }
  }
  std::vector<Vec3> run;
  for (std::uint32_t stone = best.second; stone != no_stone; stone = previous[stone])
    run.push_back(stones_[stone].position);
  std::ranges::reverse(run);
  // Someone between two stones must not go back to the first: a walker plans again at each waking
  // and folding, and would pace a cell's edge for ever.
  constexpr float leeway_m = 0.5F;
  if (run.size() > 1 && glm::distance(run[0], from) + glm::distance(from, run[1]) <
                            glm::distance(run[0], run[1]) + leeway_m)
    run.erase(run.begin());
  return run;
}

Path Roads::find_path(Space& space, Vec3 from, Vec3 to) const {
  Path direct = space.find_path(from, to, dry_land);
  if (stones_.empty() || direct.status != PathStatus::complete) return direct;
  const Path road{.points = cheapest_run(from, to)};
  direct.steps += static_cast<std::int32_t>(stones_.size());
  if (road.points.empty()) return direct;

  const Path on = space.find_path(from, road.points.front(), dry_land);
  const Path off = space.find_path(road.points.back(), to, dry_land);
  direct.steps += on.steps + off.steps;
  if (on.status != PathStatus::complete || off.status != PathStatus::complete) return direct;
  const float spared_m = direct.length_m() - on.length_m() - off.length_m();
  if (road.length_m() >= off_road_cost_ * spared_m) return direct;
  Path by_road{.status = PathStatus::complete, .steps = direct.steps};
  for (const Path* part : {&on, &road, &off}) append(by_road.points, part->points);
  return by_road;
}

bool is_straight_walk(Space& space, Vec3 from, Vec3 to) {
  return space.move(from, to, dry_land) == to;
}

}  // namespace yonder
