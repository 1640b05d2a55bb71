#include "sim/verbs/positioning.h"

#include "sim/combat/reasons.h"
#include "sim/tactics/points.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

// The last one is given up, whether or not there is another.
void reserve_point(Mind& mind, PointQueryRef query) {
  tactics::Ranking ranking;
  const tactics::FoundPoint found =
      tactics::find_point(mind, query, mind.random, mind.reasons ? &ranking : nullptr);
  if (mind.reasons) mind.reasons->keep(std::move(ranking));
  mind.vicinity.query_steps_left -= found.steps;
  mind.self.reservation = {};
  if (found.point)
    mind.self.reservation = {*found.point, mind.now.world.tactics.point_queries[query].reserves_m};
}

// It goes all the way once, since the edge of a wall's cover is sharp, and then makes do.
bool has_arrived(const Body& self, Vec3 point, bool setting_out) {
  constexpr float exactly_m = 0.05F;
  const bool has_stopped = !setting_out && self.state == BodyState::idle && !self.intent;
  return within(self.location.position, point, has_stopped ? Space::tolerance_m : exactly_m);
}

// Its scratch is one more than the tick at which it last asked.
Status go_to_point(const Call& call) {
  Mind& mind = mind_of(call.agent);
  Body& self = mind.self;
  const auto query = named<PointQueryRef>(call.arguments[0]);
  if (!mind.now.world.tactics.point_queries.has(query)) return Status::failure;
  if (self.state == BodyState::casting) return Status::running;

  const auto tick = static_cast<std::uint32_t>(mind.now.tick + 1);
  const float again_ticks = call.arguments[2];
  const bool stale = again_ticks > 0 && static_cast<float>(tick - call.scratch) >= again_ticks;
  const bool first = call.scratch == 0;
  if ((first || stale) && mind.vicinity.query_steps_left > 0) {
    call.scratch = tick;
    reserve_point(mind, query);
  }
  if (call.scratch == 0) return Status::running;

  HeldPoint& reserved = self.reservation;
  reserved.until = mind.now.tick + ticks_per_second;
  const bool has_point = reserved.radius_m > 0;
  const bool there = has_point && has_arrived(self, reserved.point, first);
  if (first) self.refusal = Refusal::none;
  if (has_point && !there && head_for(call, reserved.point, chosen<Pace>(call.arguments[1])))
    return Status::running;
  if (!there) reserved = {};
  if (there || !first) stop_moving<intent::GoTo>(mind);
  return there ? Status::success : Status::failure;
}

// It walks while it keeps up, and runs when it has fallen behind.
Status keep_formation(const Call& call) {
  constexpr float close_m = 0.75F;
  constexpr float behind_m = 2.5F;
  Mind& mind = mind_of(call.agent);
  const Squad* squad = mind.squad();
  if (!squad || squad->members.front().who == mind.self.handle) return Status::failure;
  const Vec3 station = squad->member(mind.self.handle)->station;
  const float away_m =
      mind.distance_to(station) / mind.now.world.atlas.scaled(mind.self.location.map, 1);
  if (away_m > close_m)
    mind.self.intent = intent::GoTo{station, away_m > behind_m ? Pace::run : Pace::walk};
  return Status::running;
}

Status go_to_ward(const Call& call) {
  Mind& mind = mind_of(call.agent);
  const Companion* companion = mind.companion();
  if (!companion || !companion->ward) return Status::failure;
  const float within_m = call.arguments[0];
  if (mind.distance_to(companion->ward_at) <= within_m &&
      mind.space().in_sight(mind.self.location.position, companion->ward_at)) {
    stop_moving<intent::Approach>(mind);
    return Status::success;
  }
  if (mind.self.state != BodyState::casting)
    chase(mind, {.position = companion->ward_at}, within_m, call.starting);
  return Status::running;
}

}  // namespace

void add_positioning(graph::Vocabulary& vocabulary) {
  vocabulary.leaves.add(
      {.name = "go_to_point",
       .parameters = {{.name = "query", .type = Type::name, .names = "point_query"},
                      pace_parameter(Pace::run),
                      {.name = "again_after", .type = Type::duration, .fallback = 0}},
       .tick = go_to_point,
       .halt = stop_moving<intent::GoTo>});
  vocabulary.leaves.add(
      {.name = "keep_formation", .tick = keep_formation, .halt = stop_moving<intent::GoTo>});
  vocabulary.leaves.add({.name = "go_to_ward",
                         .parameters = {distance_parameter("within", 3)},
                         .tick = go_to_ward,
                         .halt = stop_moving<intent::Approach>});
}

}  // namespace yonder::verbs
