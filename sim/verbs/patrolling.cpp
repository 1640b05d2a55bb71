#include "sim/verbs/patrolling.h"

#include <algorithm>

#include "sim/far/momentum.h"
#include "sim/far/patrols.h"
#include "sim/far/spawns.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/laps.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

// It aims further ahead than it gets before it aims again, and so never stops between stations.
constexpr double look_ahead_s = 1.5;
constexpr std::uint32_t turns_between_aims = 3;
constexpr double least_time_s = 0.5;

bool patrols(const Mind& mind) {
  return mind.monster && far::is_on_patrol(mind.now.world, *mind.monster);
}

graph::Status patrol(const graph::Call& call) {
  Mind& mind = mind_of(call.agent);
  if (!patrols(mind)) return graph::Status::failure;
  if (call.scratch++ % turns_between_aims != 0) return graph::Status::running;
  if (const auto next = next_on_round(mind.now.world, *mind.monster, mind.self, mind.now.time))
    mind.self.intent = next;
  return graph::Status::running;
}

void stop_patrolling(graph::Agent& agent) {
  const Mind& mind = mind_of(agent);
  if (mind.kind().vehicle && mind.self.intent &&
      std::holds_alternative<intent::Steer>(*mind.self.intent))
    stop_moving<intent::Steer>(agent);
  else
    stop_moving<intent::GoTo>(agent);
}

// One that has left its course goes back to the nearest part of it, and catches up from there.
std::optional<Intent> next_on_course(const World& world, const MonsterRecord& member,
                                     const Body& body, GameTime time) {
  const CourseDef& course = *world.spawns[member.spawn].round.lap->course;
  const Vec3 here = body.location.position;
  const float along_m = movement::along_anywhere(course, here, body.driving.along_m);
  if (movement::is_by_course(course, here, along_m) &&
      body.driving.blocked_ticks < ticks_per_second)
    return intent::Steer{body.facing, Pace::run, true, far::seconds_into_lap(world, member, time)};
  const Vec3 lane = movement::point_in_lane(course, along_m, 0);
  const bool on_its_way = body.state == BodyState::moving && !body.motion.path.empty() &&
                          within(body.motion.goal, lane, course.width_m);
  if (on_its_way) return std::nullopt;
  return intent::GoTo{lane, Pace::walk};
}

}  // namespace

std::optional<Intent> next_on_round(const World& world, const MonsterRecord& member,
                                    const Body& body, GameTime time) {
  if (world.spawns[member.spawn].round.lap) return next_on_course(world, member, body, time);
  const Calendar& calendar = world.calendar;
  const far::Station next = far::last_station(world, member, time + calendar.span_of(look_ahead_s));
  const float distance_m = glm::distance(body.location.position, next.point);
  const double seconds = std::max(calendar.real_seconds_in(next.due - time), least_time_s);
  if (distance_m <= Space::tolerance_m) return std::nullopt;
  return intent::GoTo{next.point, Pace::run, distance_m / static_cast<float>(seconds)};
}

void add_patrolling(graph::Vocabulary& vocabulary) {
  vocabulary.facts.add(
      {.name = "self.patrols", .type = graph::Type::boolean, .read = fact<patrols>});
  vocabulary.leaves.add({.name = "patrol", .tick = patrol, .halt = stop_patrolling});
}

}  // namespace yonder::verbs
