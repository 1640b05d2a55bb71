#include "sim/movement/crowd/stepping.h"

#include <algorithm>

#include "sim/movement/crowd/following.h"
#include "sim/movement/crowd/giving_way.h"
#include "sim/movement/crowd/jams.h"
#include "sim/movement/crowd/orca.h"
#include "sim/movement/crowd/surrounding.h"
#include "sim/state/leash.h"

namespace yonder::movement {
namespace {

constexpr float wall_horizon_s = 0.15F;
// With less than this share of its speed left to it, a walker is in a jam.
constexpr float jammed_share = 0.3F;
constexpr Tick ticks_between_reviews = 4;
constexpr float swing_radii = 4.5F;
constexpr float swing_from_radii = 16;
constexpr Tick ticks_to_settle = ticks_per_second / 2;
constexpr Tick ticks_to_try_sideways = ticks_per_second;
// A knot is a few walkers who hold each other up.
constexpr Tick tries_in_a_knot = 2;
constexpr std::size_t most_in_a_knot = 5;
constexpr Tick ticks_to_squeeze = 6 * ticks_per_second;
constexpr float arrival_slack_m = Space::tolerance_m / 2;

AreaMask areas_for(const Footing& footing, const Body& body) {
  return footing.now.world.kinds[body.kind].areas;
}

// Those of contact come first, so that they always hold.
void gather_limits(const Footing& footing, const Mover& self,
                   std::span<const Neighbour> neighbours) {
  footing.limits.clear();
  // One that stands in another would be caged there by those who stand round them both.
  const bool shoves =
      self.bearing == Bearing::standing && !neighbours.empty() && neighbours.front().overlaps();
  for (const Neighbour& other : neighbours) {
    if (other.gap_m() < self.top_m_per_s * tick_seconds &&
        (!shoves || other.mover->bearing != Bearing::standing))
      footing.limits.push_back(contact_limit(other));
  }
  if (self.insists)
    add_queuing(self, neighbours, footing.limits);
  else
    add_courtesies(self, neighbours, footing.bodies, footing.limits);
}

bool is_ruled_out(const Footing& footing, Vec3 velocity) {
  return std::ranges::any_of(footing.limits,
                             [&](const Limit& limit) { return limit.shortfall(velocity) > 0; });
}

// Walls are asked for only now, since a path keeps clear of them by itself.
Vec3 dodge(const Footing& footing, const Body& body, const Mover& self, Vec3 wanted) {
  footing.walls.clear();
  footing.spaces[body.location.map].add_walls(self.position, self.radius_m,
                                              self.top_m_per_s * wall_horizon_s,
                                              areas_for(footing, body), footing.walls);
  // A corner or a goal may lie closer to a wall than a body likes to be.
  const bool is_close = !body.motion.path.empty() &&
                        within(self.position, body.motion.path.back(), 2 * self.radius_m);
  for (const NearWall& wall : footing.walls) {
    const float least =
        std::min(-wall.room_m / wall_horizon_s, is_close ? glm::dot(wanted, wall.away) : 0.0F);
    footing.limits.insert(footing.limits.begin(), {wall.away, least});
  }
  return best_velocity({wanted, self.top_m_per_s, footing.flies}, footing.limits);
}

Vec3 end_of_step(const Footing& footing, const Body& body, Vec3 velocity) {
  const Vec3 here = body.location.position;
  return footing.spaces[body.location.map].move(here, here + velocity * tick_seconds,
                                                areas_for(footing, body));
}

// Only its own wish may take it to its limit, where it is stopped as any other body is.
bool is_forced_out(const World& world, const Body& body, Vec3 to, Vec3 wanted) {
  return past_hard_limit(world, body, to) && !(roams(world, body) && at_ease(body)) &&
         !past_hard_limit(world, body, body.location.position + wanted * tick_seconds);
}

// Caught between two who will not move, or for long, it tries right and left by turns.
Vec3 way_out(const Jostle& jostle, const Mover& self, std::span<const Neighbour> neighbours) {
  const Tick tries = jostle.balked_ticks / ticks_to_try_sideways;
  if (tries == 0 || self.swept || self.wanted == Vec3{}) return self.wanted;
  const bool is_walled_in = std::ranges::any_of(neighbours, [&](const Neighbour& it) {
    return it.touches() && it.mover->bearing != Bearing::going && it.mover->body != self.quarry &&
           (it.mover->bearing == Bearing::heedless || are_fellow_attackers(self, *it.mover));
  });
  // In a real crowd that would break up the queues, which get it there in the end.
  const bool is_knotted = tries >= tries_in_a_knot && neighbours.size() <= most_in_a_knot;
  if (!is_walled_in && !is_knotted) return self.wanted;
  const Vec3 side = right_of(self.wanted) * (tries % 5 < 3 ? self.top_m_per_s : -self.top_m_per_s);
  return side * 0.9F + self.wanted * 0.4F;
}

// Paths hug corners, so two streams would meet at one point. The one that turns left goes wide.
Vec3 way_round_corner(const Footing& footing, const Body& body, const Mover& self,
                      std::span<const Neighbour> neighbours) {
  const std::vector<Vec3>& corners = body.motion.path;
  if (corners.size() < 2 || self.swept || self.wanted == Vec3{} ||
      !within(self.position, corners.back(), swing_from_radii * self.radius_m))
    return self.wanted;
  const Vec3 corner = corners.back();
  const Vec3 aside = right_of(self.wanted) * (swing_radii * self.radius_m);
  const auto comes_against = [&](const Neighbour& other) {
    return other.mover->bearing == Bearing::going && glm::dot(other.mover->wanted, self.wanted) < 0;
  };
  if (glm::dot(corners[corners.size() - 2] - corner, aside) >= 0 ||
      std::ranges::none_of(neighbours, comes_against) ||
      !footing.spaces[body.location.map].is_straight_walk(corner, corner + aside * 1.25F,
                                                          areas_for(footing, body)))
    return self.wanted;
  return glm::normalize(as_travelled(corner + aside - self.position, footing.flies)) *
         self.top_m_per_s;
}

// In a crowd its turn will come, so its patience lasts the longer the more others are on the move.
// That is no help against one who will never make room.
bool loses_patience(Tick tick, const Jostle& jostle, std::span<const Neighbour> neighbours) {
  if (jostle.balked_ticks < 2 * ticks_per_second) return true;
  Tick period = 1;
  for (const Neighbour& other : neighbours) {
    if (other.mover->bearing == Bearing::heedless && other.touches()) return true;
    if (other.mover->bearing == Bearing::going) ++period;
  }
  return tick % period == 0;
}

// The last resort, so that nobody is held for ever. Attackers wait for room instead.
bool squeezes(const Jostle& jostle, const Mover& self, std::span<const Neighbour> neighbours) {
  const bool is_out_of_patience = jostle.balked_ticks >= ticks_to_squeeze;
  if (!jostle.squeezing && !is_out_of_patience) return false;
  bool is_barred = false;
  for (const Neighbour& other : neighbours) {
    if (other.gap_m() > other.contact_m) continue;
    if (are_fellow_attackers(self, *other.mover) || other.mover->body == self.quarry) return false;
    is_barred |= is_out_of_patience || (other.touches() && glm::dot(other.toward, self.wanted) > 0);
  }
  return is_barred;
}

// Whether it is as near to its goal as those who got there first allow.
bool settles(const Footing& footing, const Body& body, const Mover& self,
             std::span<const Neighbour> neighbours) {
  if (body.jostle.balked_ticks < ticks_to_settle || body.motion.path.size() != 1) return false;
  if (const PortalRef portal = body.motion.portal)
    return within(self.position, body.motion.path.front(),
                  footing.now.world.atlas.portals[portal].reach_m);
  const bool gives_up = body.jostle.balked_ticks >= ticks_to_squeeze / 2;
  return std::ranges::any_of(neighbours, [&](const Neighbour& it) {
    const Mover& other = *it.mover;
    if (!it.touches() || other.bearing == Bearing::going || are_fellow_attackers(self, other))
      return false;
    return holds_goal_of(other, self, footing.bodies) ||
           (gives_up && within(other.position, body.motion.path.front(), it.contact_m));
  });
}

// Whether the step can be left to plain path following.
bool keeps_to_path(const Footing& footing, const Body& body, const Mover& self, bool is_turned,
                   std::span<const Neighbour> neighbours) {
  if (body.motion.path.empty()) return !is_turned;
  if (body.jostle.astray) return false;
  const Vec3 corner = body.motion.path.back();
  const bool rounds_corner = within(self.position, corner, self.top_m_per_s * tick_seconds);
  // Plain following goes on round a corner, to where nobody has looked.
  const auto could_meet = [&](const Neighbour& other) {
    return other.gap_m() < (self.top_m_per_s + other.mover->top_m_per_s) * tick_seconds;
  };
  if (!is_turned && !(rounds_corner && std::ranges::any_of(neighbours, could_meet))) return true;
  // A stretch of a path that is no walk is a jump or a climb, and has no room to dodge in.
  return !footing.spaces[body.location.map].is_straight_walk(self.position, corner,
                                                             areas_for(footing, body));
}

void follow_from_beside(const Footing& footing, Body& body, const Mover& self, bool is_turned,
                        std::span<const Neighbour> neighbours) {
  body.jostle.astray = true;
  if (is_at_end(body, std::min(self.radius_m / 2, is_turned ? arrival_slack_m : 0.02F)) ||
      settles(footing, body, self, neighbours)) {
    if (body.motion.portal)
      footing.events.reached_portals.push_back({body.handle, body.motion.portal});
    body.enter(BodyState::idle);
  } else if ((footing.now.tick + body.handle.slot) % ticks_between_reviews == 0) {
    review_path(footing.spaces, areas_for(footing, body), body, self.radius_m, is_turned);
  }
}

}  // namespace

void step_walker(const Footing& footing, Mover& self, std::span<const Neighbour> neighbours) {
  Body& body = footing.bodies[self.body];
  Jostle& jostle = body.jostle;
  jostle.squeezing = squeezes(jostle, self, neighbours);
  gather_limits(footing, self, neighbours.first(jostle.squeezing ? 0 : neighbours.size()));
  Vec3 wanted = jostle.squeezing ? self.wanted : way_out(jostle, self, neighbours);
  if (!jostle.squeezing && wanted == self.wanted)
    wanted = way_round_corner(footing, body, self, neighbours);
  const bool is_turned = self.swept || wanted != self.wanted || is_ruled_out(footing, wanted);
  if (keeps_to_path(footing, body, self, is_turned, neighbours)) {
    note_headway(jostle, self, self.top_m_per_s * tick_seconds);
    self.position += self.wanted * tick_seconds;
    return;
  }

  Vec3 velocity = is_turned ? dodge(footing, body, self, wanted) : wanted;
  if (!self.insists && glm::dot(velocity, wanted) < jammed_share * glm::dot(wanted, wanted)) {
    self.insists = true;
    gather_limits(footing, self, neighbours);
    velocity = dodge(footing, body, self, wanted);
  }
  Vec3 to = end_of_step(footing, body, velocity);
  if (is_turned && is_forced_out(footing.now.world, body, to, self.wanted)) to = self.position;
  const Vec3 step = to - self.position;
  if (loses_patience(footing.now.tick, jostle, neighbours)) ++jostle.balked_ticks;
  note_headway(jostle, self, gain_of(body, to));
  jostle.stepped = true;
  self.position = body.location.position = to;
  if (body.motion.path.empty()) return;
  // Half way to its wish, so that it does not spin round at every shove.
  body.face(to + as_travelled(step, footing.flies) + self.wanted * tick_seconds);
  follow_from_beside(footing, body, self, is_turned, neighbours);
}

void step_stander(const Footing& footing, Mover& self, std::span<const Neighbour> neighbours) {
  if (neighbours.empty()) return;
  Body& body = footing.bodies[self.body];
  const bool fights = self.quarry != Mover::nobody;
  const Vec3 quarry = fights ? footing.bodies[self.quarry].location.position : Vec3{};
  const bool sidles = fights && !self.swept;
  const Vec3 wanted = sidles ? sidling(self, quarry, neighbours, footing.flies) : self.wanted;
  gather_limits(footing, self, neighbours);
  if (wanted == Vec3{} && !is_ruled_out(footing, wanted)) return;

  const Vec3 to = end_of_step(footing, body, dodge(footing, body, self, wanted));
  const World& world = footing.now.world;
  if (!(roams(world, body) && at_ease(body)) &&
      metres_past_leash(world, body, to) > metres_past_leash(world, body, self.position))
    return;
  self.position = body.location.position = to;
  if (sidles && wanted != Vec3{}) body.face(to + as_travelled(quarry - to, footing.flies));
}

}  // namespace yonder::movement
