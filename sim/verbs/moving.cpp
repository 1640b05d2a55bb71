#include "sim/verbs/moving.h"

#include "sim/far/presence.h"
#include "sim/movement/crowd/crowd.h"
#include "sim/movement/movement.h"
#include "sim/movement/wayfinding.h"
#include "sim/state/leash.h"
#include "sim/verbs/engaging.h"
#include "sim/verbs/leaf_tools.h"
#include "sim/verbs/routine.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;

// How a walk that a leaf asked for is going.
Status progress(const Body& self) {
  if (self.intent || self.state == BodyState::moving) return Status::running;
  return outcome_of(self);
}

// A disc, or in open space a ball, by rejection, since sine and cosine differ between libraries.
Vec3 point_near_home(const Mind& mind, float radius_m) {
  constexpr int max_tries = 16;
  const bool flies = mind.now.world.atlas.maps[mind.self.location.map].open_space;
  for (int tries = 0; tries < max_tries; ++tries) {
    Vec3 offset{mind.random.between(-1.0F, 1.0F), 0, mind.random.between(-1.0F, 1.0F)};
    if (flies) offset.y = mind.random.between(-1.0F, 1.0F);
    const Vec3 point = mind.self.home + offset * radius_m;
    if (glm::dot(offset, offset) <= 1 && metres_past_leash(mind.now.world, mind.self, point) == 0)
      return point;
  }
  return mind.self.home;
}

Status wander(const Call& call) {
  Mind& mind = mind_of(call.agent);
  if (call.starting)
    mind.self.intent = intent::GoTo{point_near_home(mind, call.arguments[0]), Pace::walk};
  return progress(mind.self);
}

Status go_home(const Call& call) {
  Body& self = mind_of(call.agent).self;
  const bool cut_short = progress(self) == Status::success &&
                         !within(self.location.position, self.home, Space::tolerance_m);
  if (call.starting || cut_short)
    self.intent = intent::GoTo{self.home, static_cast<Pace>(call.arguments[0])};
  return progress(self);
}

Status go_to_coordinates(const Call& call) {
  Body& self = mind_of(call.agent).self;
  const Vec3 goal{call.arguments[0], call.arguments[1], call.arguments[2]};
  const bool cut_short =
      progress(self) == Status::success && !within(self.location.position, goal, call.arguments[4]);
  if (call.starting || cut_short) self.intent = intent::GoTo{goal, chosen<Pace>(call.arguments[3])};
  return progress(self);
}

template <int Axis>
float home_along(const Mind& mind) {
  return mind.self.home[Axis];
}

Status close_in(const Call& call) {
  Mind& mind = mind_of(call.agent);
  const Percept* target = mind.target();
  if (!target) return Status::failure;
  if (target->in_sight && mind.distance_to(target->position) <= call.arguments[0]) {
    stop_moving<intent::Approach>(mind);
    return Status::success;
  }
  chase(mind, *target, call.arguments[0], call.starting);
  return Status::running;
}

Status run_from(Mind& mind, Vec3 point, float distance_m) {
  if (mind.distance_to(point) >= distance_m) {
    stop_moving<intent::Steer>(mind);
    return Status::success;
  }
  const Vec3 away = mind.self.location.position - point;
  mind.self.intent = intent::Steer{away == Vec3{} ? mind.self.facing : away};
  return Status::running;
}

Status flee_point(const Call& call) {
  return run_from(mind_of(call.agent), {call.arguments[0], call.arguments[1], call.arguments[2]},
                  call.arguments[3]);
}

Status flee(const Call& call) {
  Mind& mind = mind_of(call.agent);
  const Percept* target = mind.target() ? mind.target() : nearest_enemy(mind);
  if (!target) {
    if (!call.starting) stop_moving<intent::Steer>(mind);
    return Status::failure;
  }
  return run_from(mind, target->position, call.arguments[0]);
}

float distance_from_home(const Mind& mind) {
  return mind.distance_to(mind.self.home);
}

float hour(const Mind& mind) {
  return static_cast<float>(since_midnight(mind.now.time).ms) / static_cast<float>(game_hour.ms);
}

}  // namespace

void add_moving(graph::Vocabulary& vocabulary) {
  vocabulary.facts.add({.name = "self.distance_from_home", .read = fact<distance_from_home>});
  vocabulary.facts.add({.name = "time.hour", .read = fact<hour>});
  vocabulary.leaves.add({.name = "wander",
                         .parameters = {distance_parameter("radius", 5)},
                         .tick = wander,
                         .halt = stop_moving<intent::GoTo>});
  vocabulary.leaves.add({.name = "go_home",
                         .parameters = {pace_parameter(Pace::walk)},
                         .tick = go_home,
                         .halt = stop_moving<intent::GoTo>});
  vocabulary.facts.add({.name = "self.home_x", .read = fact<home_along<0>>});
  vocabulary.facts.add({.name = "self.home_y", .read = fact<home_along<1>>});
  vocabulary.facts.add({.name = "self.home_z", .read = fact<home_along<2>>});
  vocabulary.leaves.add({.name = "go_to",
                         .parameters = {{.name = "x"},
                                        {.name = "y", .fallback = 0},
                                        {.name = "z"},
                                        pace_parameter(Pace::walk),
                                        distance_parameter("within", Space::tolerance_m)},
                         .tick = go_to_coordinates,
                         .halt = stop_moving<intent::GoTo>});
  vocabulary.leaves.add({.name = "close_in",
                         .parameters = {distance_parameter("within", 2)},
                         .tick = close_in,
                         .halt = stop_moving<intent::Approach>});
  vocabulary.leaves.add({.name = "flee",
                         .parameters = {distance_parameter("distance", 15)},
                         .tick = flee,
                         .halt = stop_moving<intent::Steer>});
  vocabulary.leaves.add({.name = "flee_point",
                         .parameters = {{.name = "x"},
                                        {.name = "y", .fallback = 0},
                                        {.name = "z"},
                                        distance_parameter("distance", 15)},
                         .tick = flee_point,
                         .halt = stop_moving<intent::Steer>});
  add_routine(vocabulary);
}

void move(SectorState& state) {
  movement::find_ways(state.now.world, state.spaces, state.bodies);
  movement::avoid(state.now, state.spaces, state.bodies, state.events, state.crowd);
  movement::advance(state.now.world, state.spaces, state.bodies, state.events);
  for (const ReachedPortal& reached : state.events.reached_portals)
    far::pass_portal(state, reached.body, reached.portal);
}

}  // namespace yonder::verbs
