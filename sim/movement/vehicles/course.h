// A course is a centripetal Catmull-Rom spline, which passes through each of its corners and makes
// no loop between them. It is kept as evenly spaced points, so a distance along it is an index.
#pragma once

#include <cmath>
#include <span>

#include "sim/state/vehicle_definitions.h"

namespace yonder::movement {

constexpr std::size_t max_course_points = 20'000;

struct CourseCorner {
  Vec3 at{};
  float m_per_s = INFINITY;  // from here to the next
};

// Gives the course its points, about `step_m` apart. It takes three corners or more, of which no
// two neighbours are in one place. A course that is not flown is laid at the first corner's height.
void lay_course(std::span<const CourseCorner> corners, float step_m, CourseDef& course);

// From zero to just under `period`.
inline float wrapped(float value, float period) {
  const float rest = value - period * std::floor(value / period);
  return rest >= 0 && rest < period ? rest : 0;
}
// The shorter way round, and below zero if that is backward.
inline float lead_of(float value, float over, float period) {
  return wrapped(value - over + period / 2, period) - period / 2;
}

// Between two of a course's points.
struct CourseIndex {
  std::size_t before = 0;
  std::size_t after = 0;
  float share = 0;
};
CourseIndex index_on(const CourseDef& course, float along_m);
CoursePoint point_on(const CourseDef& course, float along_m);

// How far along the course a position lies, looking only near a guess.
float along_near(const CourseDef& course, Vec3 position, float guess_m);
// The same, but it searches the whole course if the position is not on it there.
float along_anywhere(const CourseDef& course, Vec3 position, float guess_m);
// Whether the position is on the course there, or within a lane's width of its edge.
bool is_by_course(const CourseDef& course, Vec3 position, float along_m);

}  // namespace yonder::movement
