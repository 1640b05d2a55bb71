#include "sim/tactics/detours.h"

#include <algorithm>
#include <cmath>

#include "sim/state/leash.h"
#include "sim/tactics/squares.h"

namespace yonder::tactics {
namespace {

// Less is not worth a search, nor a change of mind.
constexpr float worth_saving_m = 2;
// What a square costs of the budget for searches, in nodes of a navmesh.
constexpr std::int32_t steps_per_square = 4;

struct Toll {
  const InfluenceMap& map;
  float caution;

  float operator()(Vec3 from, Vec3 to) const {
    const float length_m = glm::distance(from, to);
    const auto samples = static_cast<std::int32_t>(std::ceil(2 * length_m / map.square_m));
    float danger = 0;
    for (std::int32_t nth = 0; nth < samples; ++nth) {
      const float along = (static_cast<float>(nth) + 0.5F) / static_cast<float>(samples);
      danger += map.at(from + (to - from) * along).danger / static_cast<float>(samples);
    }
    return length_m * (1 + caution * danger);
  }

  float of(std::span<const Vec3> way) const {
    float cost = 0;
    for (std::size_t at = 1; at < way.size(); ++at) cost += (*this)(way[at - 1], way[at]);
    return cost;
  }
};

std::vector<Vec3> straightened(Space& space, AreaMask areas, const Toll& toll,
                               const std::vector<Vec3>& way) {
  constexpr float slack = 1.02F;
  std::vector<Vec3> kept;
  for (const Vec3 point : way) {
    while (kept.size() >= 2) {
      const Vec3 before = kept[kept.size() - 2];
      if (toll(before, point) > slack * (toll(before, kept.back()) + toll(kept.back(), point)) ||
          !can_step(space, before, point, areas))
        break;
      kept.pop_back();
    }
    kept.push_back(point);
  }
  return kept;
}

// Empty when it finds none. It strays no farther past the leash than its ends are.
std::vector<Vec3> safest_way(const World& world, Spaces& spaces, const Toll& toll, const Body& body,
                             Vec3 goal) {
  Space& space = spaces[body.location.map];
  const AreaMask areas = world.kinds[body.kind].areas;
  const Vec3 start = body.location.position;
  const float past_m =
      std::max(metres_past_leash(world, body, start), metres_past_leash(world, body, goal));
  const auto cost = [&](Vec3 from, Vec3 to) {
    return metres_past_leash(world, body, to) > past_m ? INFINITY : toll(from, to);
  };
  SquareWalk walk(space, toll.map, areas, start, cost, goal);
  for (std::int32_t walked = 0; walked < max_detour_squares; ++walked) {
    const std::optional<SquareWalk::Step> step = walk.next();
    if (!step) break;
    spaces.charge({.steps = steps_per_square});
    if (!within(step->point, goal, toll.map.square_m) || !can_step(space, step->point, goal, areas))
      continue;
    std::vector<Vec3> way = walk.way_to(*step);
    way.push_back(goal);
    return straightened(space, areas, toll, way);
  }
  return {};
}

}  // namespace

void skirt_danger(const World& world, Spaces& spaces, const Teamwork& teamwork, Body& body) {
  const float caution = world.kinds[body.kind].temper.caution;
  const InfluenceMap* map = caution > 0 ? teamwork.influence_for(world, body) : nullptr;
  std::vector<Vec3>& corners = body.motion.path;
  if (!map || corners.empty() || body.motion.way.rough > 0) return;
  const Toll toll{*map, caution};
  const Path plain{.points = {corners.rbegin(), corners.rend()}};
  const float worth_m = world.atlas.scaled(body.location.map, worth_saving_m);
  const float to_beat = toll.of(plain.points) - worth_m;
  if (to_beat <= plain.length_m()) return;
  const std::vector<Vec3> way = safest_way(world, spaces, toll, body, corners.front());
  if (!way.empty() && toll.of(way) < to_beat) corners.assign(way.rbegin(), way.rend());
}

}  // namespace yonder::tactics
