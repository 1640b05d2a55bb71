#include "sim/movement/crowd/following.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "sim/movement/crowd/orca.h"

namespace yonder::movement {
namespace {

constexpr float on_corner_m = 0.02F;
// Only a corner this near is cut, so that a path still keeps to its road or round its danger.
constexpr float cutting_radii = 16;
constexpr float most_owed_radii = 16;  // of ground that it has lost, and must make up first
constexpr float headway_s = 0.25F;  // a slow body has got somewhere once it has gone for this long

float metres_left(const Body& body) {
  float left_m = 0;
  Vec3 last = body.location.position;
  for (const Vec3 corner : std::views::reverse(body.motion.path))
    left_m += glm::distance(std::exchange(last, corner), corner);
  return left_m;
}

void find_way_back(Spaces& spaces, AreaMask areas, Body& body) {
  if (!spaces.may_search()) return;
  std::vector<Vec3>& corners = body.motion.path;
  const Path back =
      spaces[body.location.map].find_path(body.location.position, corners.back(), areas);
  spaces.charge(back);
  if (back.status == PathStatus::complete)
    corners.insert(corners.end(), back.points.rbegin() + 1, back.points.rend());
}

}  // namespace

void aim(Body& body, Mover& mover, bool flies) {
  std::vector<Vec3>& corners = body.motion.path;
  mover.free_s = horizon_s;
  if (corners.empty()) {
    mover.wanted = as_travelled(body.facing, flies) * mover.top_m_per_s;
    return;
  }
  const auto way = [&] { return as_travelled(corners.back() - mover.position, flies); };
  while (corners.size() > 1 && glm::length(way()) <= on_corner_m &&
         within(corners.back(), mover.position, Space::tolerance_m)) {
    corners.pop_back();
    body.jostle.astray = false;
  }
  const float distance_m = glm::length(way());
  const float left_m = distance_m - (corners.size() == 1 ? body.motion.stop_within_m : 0);
  if (left_m > 0)
    mover.wanted = way() * (std::min(mover.top_m_per_s, left_m / tick_seconds) / distance_m);
  // Whoever stands beyond its goal is not in its way.
  if (corners.size() == 1)
    mover.free_s = std::clamp(left_m / mover.top_m_per_s, tick_seconds, horizon_s);
}

void review_path(Spaces& spaces, AreaMask areas, Body& body, float radius_m, bool is_held_up) {
  std::vector<Vec3>& corners = body.motion.path;
  Space& space = spaces[body.location.map];
  const Vec3 here = body.location.position;
  const float was_left_m = metres_left(body);
  bool has_cut = false;
  while (corners.size() > 1 && within(here, corners.back(), cutting_radii * radius_m) &&
         space.is_straight_walk(here, corners[corners.size() - 2], areas)) {
    corners.pop_back();
    has_cut = true;
  }
  if (!has_cut && !space.is_straight_walk(here, corners.back(), areas))
    find_way_back(spaces, areas, body);
  else if (!is_held_up)
    body.jostle.astray = false;
  body.jostle.headway_m += was_left_m - metres_left(body);
}

bool is_at_end(const Body& body, float slack_m) {
  const Motion& motion = body.motion;
  if (motion.path.size() != 1) return false;
  // Ground may lie a little above or below a path over it.
  Vec3 way = motion.path.front() - body.location.position;
  if (std::abs(way.y) <= Space::tolerance_m) way.y = 0;
  return glm::length(way) <= motion.stop_within_m + slack_m;
}

float gain_of(const Body& body, Vec3 to) {
  const Vec3 here = body.location.position;
  if (body.motion.path.empty()) return glm::dot(to - here, body.facing);
  const Vec3 corner = body.motion.path.back();
  return glm::distance(here, corner) - glm::distance(to, corner);
}

void note_headway(Jostle& jostle, const Mover& mover, float gain_m) {
  const float enough_m = std::min(mover.radius_m, mover.top_m_per_s * headway_s);
  jostle.headway_m = std::max(jostle.headway_m + gain_m, -most_owed_radii * mover.radius_m);
  if (jostle.headway_m < enough_m) return;
  jostle.headway_m = 0;
  jostle.balked_ticks = 0;
}

}  // namespace yonder::movement
