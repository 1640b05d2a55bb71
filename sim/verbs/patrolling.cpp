#include "sim/verbs/patrolling.h"

#include <algorithm>

#include "sim/far/patrols.h"
#include "sim/far/spawns.h"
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
  Body& self = mind.self;
  if (call.scratch++ % turns_between_aims != 0) return graph::Status::running;

  const Calendar& calendar = mind.now.world.calendar;
  const far::Station next = far::last_station(mind.now.world, *mind.monster,
                                              mind.now.time + calendar.span_of(look_ahead_s));
  const float distance_m = mind.distance_to(next.point);
  const double seconds = std::max(calendar.real_seconds_in(next.due - mind.now.time), least_time_s);
  if (distance_m > Space::tolerance_m)
    self.intent = intent::GoTo{next.point, Pace::run, distance_m / static_cast<float>(seconds)};
  return graph::Status::running;
}

}  // namespace

void add_patrolling(graph::Vocabulary& vocabulary) {
  vocabulary.facts.add(
      {.name = "self.patrols", .type = graph::Type::boolean, .read = fact<patrols>});
  vocabulary.leaves.add({.name = "patrol", .tick = patrol, .halt = stop_moving<intent::GoTo>});
}

}  // namespace yonder::verbs
