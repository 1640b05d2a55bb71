#include "formats/world/courses.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/world/parts.h"
#include "sim/movement/vehicles/course.h"
#include "sim/movement/vehicles/dynamics.h"

namespace yonder::formats {
namespace {

using movement::CourseCorner;

constexpr float course_step_m = 0.5F;  // at scale 1
constexpr std::size_t max_courses = 1000;
constexpr std::int64_t max_lanes = 8;
constexpr float steepest_climb_sine = 0.95F;

// Empty when it cannot be a course.
std::vector<CourseCorner> corners_of_course(Loading& loading, const MapSource& map, Value blamed,
                                            const std::string& name, const MapDef& ground) {
  const RouteSource* route = find_route(loading, map, name, blamed);
  if (!route) return {};
  const std::size_t count = route->corners.size();
  if (!route->closed || count < 3) {
    blamed.error("a course is a loop; draw the route " + quote(name) +
                 " closed, with three corners or more");
    return {};
  }
  std::vector<CourseCorner> corners(count);
  for (std::size_t nth = 0; nth < count; ++nth) {
    corners[nth].at = route->corners[nth];
    const Vec3 stretch = route->corners[(nth + 1) % count] - route->corners[nth];
    if (glm::length(movement::as_travelled(stretch, ground.open_space)) >=
        course_step_m * ground.scale)
      continue;
    blamed.error(fmt::format("corner {} of the route {} is within {:g} m of the next; remove one",
                             nth + 1, quote(name), course_step_m * ground.scale));
    return {};
  }
  return corners;
}

void read_target_speeds(Fields& of_course, std::vector<CourseCorner>& corners) {
  const auto read_speed = [](Value written) { return written.number(0.01, 10'000); };
  const float usual_m_per_s = read_speed(of_course.optional("speed")).value_or(INFINITY);
  for (CourseCorner& corner : corners) corner.m_per_s = usual_m_per_s;
  const std::int64_t count = std::ssize(corners);
  for (const Value stretch : of_course.optional("stretches").items()) {
    Fields fields(stretch);
    const auto from = fields.required("from").integer(1, count > 0 ? count : 1000);
    const auto to = fields.required("to").integer(1, count > 0 ? count : 1000);
    const std::optional<float> m_per_s = read_speed(fields.required("speed"));
    if (!from || !to || !m_per_s || count == 0) continue;
    if (*from == *to) stretch.error("a stretch runs 'from' one corner 'to' another");
    for (std::int64_t nth = *from - 1; nth != *to - 1; nth = (nth + 1) % count)
      corners[nth].m_per_s = *m_per_s;
  }
}

bool has_room_for_lanes(const CourseDef& course, Value blamed) {
  const auto folds = [&](const CoursePoint& it) {
    return glm::length(it.bend) * course.width_m / 2 >= 1;
  };
  const auto point = std::ranges::find_if(course.points, [&](const CoursePoint& it) {
    return folds(it) || std::abs(it.ahead.y) > steepest_climb_sine;
  });
  if (point == course.points.end()) return true;
  blamed.error(fmt::format("near {:.0f},{:.0f} this course {}", point->at.x, point->at.z,
                           folds(*point)
                               ? "bends more tightly than half its 'width'; round the bend off"
                               : "climbs or dives more steeply than 70 degrees; flatten it"));
  return false;
}

// Each point takes the height that a mover from the one before would have there.
void settle_on_ground(Space& space, CourseDef& course) {
  constexpr AreaMask anywhere{0xFFFF};
  constexpr float snap_m = 2;
  Vec3 here = course.points.front().at;
  here = space.nearest_open(here, snap_m, anywhere).value_or(here);
  for (CoursePoint& point : course.points) {
    here = space.move(here, {point.at.x, here.y, point.at.z}, anywhere);
    point.at.y = here.y;
  }
}

// Null when it is wrong.
std::shared_ptr<const CourseDef> read_course(Loading& loading, const std::vector<MapSource>& maps,
                                             Value definition) {
  const Atlas& atlas = loading.world.atlas;
  const std::size_t errors = loading.diagnostics.error_count();
  CourseDef course{.name = definition.node().key};
  std::vector<CourseCorner> corners;
  {
    Fields fields(definition);
    course.map = loading.find(fields.required("map"), atlas.maps, "map");
    course.width_m = fields.required("width").number(0.1, 100'000).value_or(1);
    course.lanes = fields.optional("lanes").integer_or(1, max_lanes, 1);
    const Value route = fields.optional("route");
    if (course.map && atlas.maps[course.map].terrain)
      corners = corners_of_course(loading, maps[course.map.index], route ? route : definition,
                                  route.name().value_or(course.name), atlas.maps[course.map]);
    read_target_speeds(fields, corners);
  }
  if (corners.empty() || loading.diagnostics.error_count() > errors) return nullptr;
  const MapDef& map = atlas.maps[course.map];
  course.flown = map.open_space;
  movement::lay_course(corners, course_step_m * map.scale, course);
  if (!has_room_for_lanes(course, definition)) return nullptr;
  if (!course.flown) settle_on_ground(*map.terrain->make_space(), course);
  return std::make_shared<const CourseDef>(std::move(course));
}

}  // namespace

void load_courses(Loading& loading, const std::vector<MapSource>& maps) {
  for (const Value definition : loading.yaml_definitions("courses.yaml", "course")) {
    if (loading.world.courses.size() == max_courses) {
      definition.error(fmt::format("a world has {} courses at most", max_courses));
      loading.incomplete.insert("course");
      return;
    }
    if (auto course = read_course(loading, maps, definition))
      loading.world.courses.push_back(std::move(course));
    else
      loading.incomplete.insert("course");
  }
}

}  // namespace yonder::formats
