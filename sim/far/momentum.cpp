#include "sim/far/momentum.h"

#include <algorithm>

#include "sim/far/patrols.h"
#include "sim/far/presence.h"
#include "sim/far/spawns.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/laps.h"

namespace yonder::far {
namespace {

// Far vehicles pass through each other, so one may wake just as it overtakes.
std::int32_t free_lane(const SectorState& state, const LapPlan& plan, const Body& body,
                       const Driving& driving) {
  const World& world = state.now.world;
  const CourseDef& course = *plan.course;
  const auto needs_m = [&](const Body& who, float m_per_s) {
    const VehicleDef& vehicle = *world.kinds[who.kind].vehicle;
    return 1.5F * vehicle.radius_m +
           m_per_s * (movement::delay_s(vehicle) + m_per_s / (2 * vehicle.brakes_m_per_s2()));
  };
  std::vector<bool> taken(course.lanes);
  for (const Body& other : state.bodies) {
    if (!other.driving.on_course || !other.spawn || other.driving.lane >= course.lanes) continue;
    const LapPlan* theirs = world.spawns[other.spawn].round.lap.get();
    if (!theirs || theirs->course != plan.course) continue;
    const float ahead_m =
        movement::lead_of(other.driving.along_m, driving.along_m, course.length_m());
    if (std::abs(ahead_m) < needs_m(body, ahead_m > 0 ? driving.m_per_s : 0) +
                                needs_m(other, ahead_m > 0 ? 0 : other.driving.m_per_s))
      taken[other.driving.lane] = true;
  }
  return static_cast<std::int32_t>(std::ranges::find(taken, false) - taken.begin()) % course.lanes;
}

void put_on_course(const SectorState& state, const MonsterRecord& member, Body& body) {
  const World& world = state.now.world;
  const Station station = last_station(world, member, state.now.time);
  // A far fight has taken it elsewhere.
  if (body.location.position != station.point) return;
  const LapPlan& plan = *world.spawns[member.spawn].round.lap;
  const VehicleDef& vehicle = *world.kinds[body.kind].vehicle;
  const float seconds = seconds_into_lap(world, member, station.due);
  const std::int32_t lane =
      free_lane(state, plan, body, movement::on_plan(plan, vehicle, seconds, 0));
  body.state = BodyState::moving;
  body.driving = movement::on_plan(plan, vehicle, seconds, lane);
  body.facing = body.driving.heading;
  if (lane > 0)
    body.location.position = movement::point_in_lane(*plan.course, body.driving.along_m, lane);
}

void carry_on_journey(const SectorState& state, Body& body) {
  const World& world = state.now.world;
  const Location soon =
      location_of(state, body.id, state.now.time + world.calendar.span_of_ticks(1));
  const Vec3 step = movement::as_travelled(soon.position - body.location.position,
                                           world.atlas.maps[soon.map].open_space);
  if (soon.map != body.location.map || glm::length(step) < 1e-3F) return;
  const VehicleDef& vehicle = *world.kinds[body.kind].vehicle;
  body.facing = glm::normalize(step);
  body.driving = movement::under_way(
      vehicle, body.facing, std::min(glm::length(step) / tick_seconds, vehicle.top_m_per_s));
}

}  // namespace

float seconds_into_lap(const World& world, const MonsterRecord& member, GameTime time) {
  const Round& round = world.spawns[member.spawn].round;
  const double share = static_cast<double>(time_into_round(world, member, time).ms) /
                       static_cast<double>(round.period.ms);
  return round.lap->start_s + static_cast<float>(share) * round.lap->lap_s();
}

void give_momentum(const SectorState& state, Body& body) {
  const auto* monster = state.records.find<MonsterRecord>(body.id);
  if (monster && monster->health.alive() && is_on_patrol(state.now.world, *monster))
    put_on_course(state, *monster, body);
  else if (body.id.type() == RecordType::person)
    carry_on_journey(state, body);
}

}  // namespace yonder::far
