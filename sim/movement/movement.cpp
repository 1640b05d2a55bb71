#include "sim/movement/movement.h"

#include <algorithm>
#include <utility>

#include "sim/core/lookahead.h"
#include "sim/movement/bounds.h"
#include "sim/movement/reach.h"
#include "sim/movement/travelled.h"
#include "sim/movement/vehicles/fleet.h"

namespace yonder::movement {
namespace {

void follow(Body& body, const Path& path, float m_per_s, float stop_within_m = 0) {
  body.enter(BodyState::moving);
  body.motion.path.assign(path.points.rbegin(), path.points.rend());
  body.motion.way.rough = path.rough;
  body.motion.goal = path.points.back();
  body.motion.m_per_s = m_per_s;
  body.motion.stop_within_m = stop_within_m;
}

float m_per_s_at(const KindDef& kind, Pace pace) {
  return pace == Pace::walk ? kind.walk_m_per_s : kind.run_m_per_s;
}

Path search(const World& world, Spaces& spaces, const Body& body, Vec3 goal) {
  Path path = spaces[body.location.map].begin_path(body.location.position, goal,
                                                   world.kinds[body.kind].areas);
  spaces.charge(path);
  return path;
}

// Says whether the path has ended.
bool step_along_path(Body& body) {
  Motion& motion = body.motion;
  Vec3& position = body.location.position;
  float left_m = motion.m_per_s * speed_of(body) * tick_seconds;
  while (!motion.path.empty()) {
    const Vec3 corner = motion.path.back();
    const float to_corner_m = glm::distance(position, corner);
    const float spare_m = motion.path.size() == 1 ? motion.stop_within_m : 0;
    const float step_m = std::clamp(to_corner_m - spare_m, 0.0F, left_m);
    body.face(corner);
    position =
        step_m < to_corner_m ? position + (corner - position) * (step_m / to_corner_m) : corner;
    if (left_m < to_corner_m - spare_m) return false;
    left_m -= step_m;
    motion.path.pop_back();
  }
  return true;
}

void step_ahead(const World& world, Spaces& spaces, Body& body) {
  Vec3& position = body.location.position;
  const Vec3 wanted =
      position + body.facing * (body.motion.m_per_s * speed_of(body) * tick_seconds);
  position = spaces[body.location.map].move(position, wanted, world.kinds[body.kind].areas);
}

void take_step(const World& world, Spaces& spaces, Events& events, Body& body) {
  if (body.state == BodyState::evading) step_along_path(body);
  if (body.state != BodyState::moving) return;
  if (body.motion.path.empty()) {
    step_ahead(world, spaces, body);
  } else if (step_along_path(body)) {
    if (body.motion.portal) events.reached_portals.push_back({body.handle, body.motion.portal});
    body.enter(BodyState::idle);
  }
}

}  // namespace

void prefetch_motion(const Body& body) {
  prefetch_heads(body, body.home, body.vitals, body.vitals.stats, body.motion, body.jostle);
}

void prefetch_next_corner(const Body& body) {
  if (!body.motion.path.empty()) prefetch_heads(body.motion.path.back());
}

float speed_of(const Body& body) {
  const bool held = body.has(Trait::rooted) || body.has(Trait::stunned) || body.reels();
  return held || body.motion.way.waits ? 0 : body.vitals.stats[stat::speed];
}

Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::GoTo& go) {
  if (!is_finite(go.goal)) return Refusal::malformed;
  const Path path = search(now.world, spaces, body, go.goal);
  if (path.status != PathStatus::complete) return Refusal::unreachable;
  follow(body, path, std::min(m_per_s_at(now.world.kinds[body.kind], go.pace), go.most_m_per_s));
  return Refusal::none;
}

Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::Approach& approach) {
  const Path path = search(now.world, spaces, body, approach.goal);
  note_reach(now, spaces, body, approach.goal, path);
  if (path.status == PathStatus::none) return Refusal::unreachable;
  const float stop_within_m = path.status == PathStatus::complete ? approach.within_m : 0;
  follow(body, path, now.world.kinds[body.kind].run_m_per_s, stop_within_m);
  body.motion.goal = approach.goal;
  return Refusal::none;
}

Refusal start(const Moment& now, Spaces&, Body& body, const intent::Steer& steer) {
  const Vec3 way =
      as_travelled(steer.direction, now.world.atlas.maps[body.location.map].open_space);
  // Scaled first, so that no finite length overflows.
  const float scale = std::max({std::abs(way.x), std::abs(way.y), std::abs(way.z)});
  if (!is_finite(steer.direction) || scale == 0) return Refusal::malformed;
  body.enter(BodyState::moving);
  body.facing = glm::normalize(way / scale);
  body.driving.wish = body.facing;
  body.driving.on_course = steer.on_course;
  body.driving.due_s = steer.due_s;
  body.motion.m_per_s = m_per_s_at(now.world.kinds[body.kind], steer.pace);
  return Refusal::none;
}

Refusal start(const Moment& now, Spaces&, Body& body, const intent::Face& face) {
  const Vec3 way = as_travelled(face.direction, now.world.atlas.maps[body.location.map].open_space);
  if (!is_finite(way)) return Refusal::malformed;
  body.enter(BodyState::idle);
  body.face(body.location.position + way);
  return Refusal::none;
}

Refusal start(const Moment& now, Spaces& spaces, Body& body, const intent::Travel& travel) {
  const std::optional<Leg> leg = now.world.routes.next_leg(
      now.world.atlas, spaces[body.location.map], body.location, travel.place, travel.spot);
  if (!leg) return Refusal::unreachable;
  spaces.charge(leg->path);
  follow(body, leg->path, m_per_s_at(now.world.kinds[body.kind], travel.pace));
  body.motion.portal = leg->portal;
  return Refusal::none;
}

Refusal check_portal(const World& world, Spaces& spaces, const Body& body, PortalRef portal) {
  if (!world.atlas.portals.has(portal) || world.atlas.portals[portal].map != body.location.map)
    return Refusal::unknown_portal;
  const PortalDef& definition = world.atlas.portals[portal];
  const Vec3 here = body.location.position;
  const Vec3 threshold = definition.region.nearest_to(here);
  if (!within(here, threshold, definition.reach_m) &&
      !within(here, definition.entry, definition.reach_m))
    return Refusal::out_of_range;
  Space& space = spaces[body.location.map];
  const bool seen = threshold == here || space.in_sight(here, threshold) ||
                    space.in_sight(here, definition.entry);
  return seen ? Refusal::none : Refusal::out_of_sight;
}

void advance(const World& world, Spaces& spaces, Bodies& bodies, Events& events) {
  std::vector<Body*> vehicles;
  const auto step = [&](Body& body) {
    if (world.kinds[body.kind].vehicle) {
      vehicles.push_back(&body);
      return;
    }
    if (!std::exchange(body.jostle.stepped, false)) take_step(world, spaces, events, body);
    keep_in_bounds(world, body);
  };
  visit_with_lookahead(
      bodies, step,
      [](const Body& body) {
        prefetch_motion(body);
        prefetch_heads(body.engagement);
      },
      prefetch_next_corner);
  drive_vehicles(world, spaces, vehicles, events);
  for (Body* vehicle : vehicles) keep_in_bounds(world, *vehicle);
}

}  // namespace yonder::movement
