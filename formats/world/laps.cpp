// The timetable of a patrol of vehicles is the plan of a lap, so it keeps to their limits.
#include "sim/movement/vehicles/laps.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/world/courses.h"
#include "sim/movement/vehicles/course.h"

namespace yonder::formats {
namespace {

constexpr float seconds_between_lap_stations = 0.25F;
constexpr float longest_lap_s = 2 * 3600;

std::shared_ptr<const CourseDef> course_of_patrol(Loading& loading, const SpawnDef& spawn,
                                                  const PatrolSettings& patrol) {
  const World& world = loading.world;
  if (!patrol.places.empty() || patrol.pause.ms > 0 || patrol.formation != Formation::spread) {
    patrol.along.error(
        "vehicles patrol a course of courses.yaml, with no list of places, 'pause' or 'formation'");
    return nullptr;
  }
  std::vector<std::string> names;
  for (const auto& course : world.courses) {
    names.push_back(course->name);
    if (course->name != patrol.along.node().text) continue;
    if (course->map == spawn.map) return course;
    patrol.along.error(fmt::format("a patrol keeps to its spawn's map, {}, and {} is not on it",
                                   quote(world.atlas.maps[spawn.map].name), quote(course->name)));
    return nullptr;
  }
  if (loading.worth_reporting("course"))
    patrol.along.error("vehicles patrol a course of courses.yaml: " +
                       unknown_name("course", patrol.along.node().text, names));
  return nullptr;
}

// Empty when one of the kinds cannot be on the course.
std::vector<VehicleDef> vehicles_that_fit(const World& world, const CourseDef& course,
                                          const SpawnDef& spawn, std::span<const KindRef> kinds,
                                          Value blamed) {
  std::vector<VehicleDef> vehicles;
  for (const KindRef ref : std::set(kinds.begin(), kinds.end())) {
    const KindDef& kind = world.kinds[ref];
    const float most = std::floor(course.length_m() / (4 * kind.radius_m));
    if (!kind.vehicle) {
      blamed.error(fmt::format("{} has no 'vehicle', so it cannot patrol with those that have",
                               quote(kind.name)));
    } else if (2 * kind.radius_m > course.lane_width_m()) {
      blamed.error(fmt::format("{} is {:g} m wide and a lane of {} is {:g} m; widen the course",
                               quote(kind.name), 2 * kind.radius_m, quote(course.name),
                               course.lane_width_m()));
    } else if (static_cast<float>(spawn.count) > most) {
      blamed.error(fmt::format("the course {} has room for {:g} of {}; lower the 'count'",
                               quote(course.name), most, quote(kind.name)));
    } else {
      vehicles.push_back(*kind.vehicle);
      continue;
    }
    return {};
  }
  return vehicles;
}

bool are_lanes_open(const CourseDef& course, Space& space, AreaMask areas, Value blamed) {
  for (std::int32_t lane = 0; lane < course.lanes; ++lane) {
    Vec3 here = movement::point_in_lane(course, 0, lane);
    here = space.nearest_open(here, course.width_m, areas).value_or(here);
    for (std::size_t nth = 0; nth <= course.points.size(); ++nth) {
      const Vec3 next =
          movement::point_in_lane(course, course.step_m * static_cast<float>(nth), lane);
      here = space.move(here, next, areas);
      if (glm::length(movement::as_travelled(next - here, course.flown)) < course.step_m / 4)
        continue;
      blamed.error(
          fmt::format("lane {} of {} is barred to this patrol's kinds at {:.0f},{:.0f}; move or "
                      "narrow the course",
                      lane + 1, quote(course.name), next.x, next.z));
      return false;
    }
  }
  return true;
}

Round timetable_of(const Calendar& calendar, LapPlan plan, std::int32_t members) {
  const auto stations =
      static_cast<std::int64_t>(std::ceil(plan.lap_s() / seconds_between_lap_stations));
  Round round{.lanes = {{}},
              .period = std::max(calendar.span_of(plan.lap_s()), GameSpan{stations})};
  round.headway.ms = round.period.ms / std::max(members, 1);
  for (std::int64_t station = 0; station < stations; ++station) {
    const float share = static_cast<float>(station) / static_cast<float>(stations);
    const float along_m = movement::planned_along_m(plan, plan.start_s + share * plan.lap_s());
    round.times.push_back({round.period.ms * station / stations});
    round.lanes.front().push_back(movement::point_in_lane(*plan.course, along_m, 0));
  }
  round.lap = std::make_shared<const LapPlan>(std::move(plan));
  return round;
}

}  // namespace

std::optional<Round> plan_laps(Loading& loading, const SpawnDef& spawn,
                               const PatrolSettings& patrol, std::span<const KindRef> kinds,
                               AreaMask areas, float cruise_m_per_s) {
  const World& world = loading.world;
  const std::shared_ptr<const CourseDef> course = course_of_patrol(loading, spawn, patrol);
  if (!course) return std::nullopt;
  const std::vector<VehicleDef> vehicles =
      vehicles_that_fit(world, *course, spawn, kinds, patrol.along);
  if (vehicles.empty() ||
      !are_lanes_open(*course, *world.atlas.maps[spawn.map].terrain->make_space(), areas,
                      patrol.along))
    return std::nullopt;
  LapPlan plan = movement::plan_lap(course, vehicles, cruise_m_per_s);
  if (plan.lap_s() > longest_lap_s) {
    patrol.along.error(fmt::format("a lap takes {:g} h at most, and this one takes {:.1f} h",
                                   longest_lap_s / 3600, plan.lap_s() / 3600));
    return std::nullopt;
  }
  plan.start_s =
      movement::planned_seconds(plan, movement::along_anywhere(*course, spawn.fallback, 0));
  return timetable_of(world.calendar, std::move(plan), spawn.count);
}

}  // namespace yonder::formats
