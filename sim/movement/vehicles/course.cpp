#include "sim/movement/vehicles/course.h"

#include <algorithm>
#include <array>
#include <vector>

#include "sim/movement/vehicles/dynamics.h"

namespace yonder::movement {
namespace {

// From the second corner to the third, as `share` goes from 0 to 1.
Vec3 spline_point(const std::array<Vec3, 4>& corners, float share) {
  const auto& [a, b, c, d] = corners;
  const float before = std::sqrt(glm::distance(a, b));
  const float span = std::sqrt(glm::distance(b, c));
  const float after = std::sqrt(glm::distance(c, d));
  const Vec3 leaving = ((b - a) / before - (c - a) / (before + span) + (c - b) / span) * span;
  const Vec3 arriving = ((c - b) / span - (d - b) / (span + after) + (d - c) / after) * span;
  const Vec3 square = 3.0F * (c - b) - 2.0F * leaving - arriving;
  const Vec3 cube = leaving + arriving - 2.0F * (c - b);
  return b + (leaving + (square + cube * share) * share) * share;
}

// Much closer together than `step_m`, and ending where they begin.
std::vector<CourseCorner> trace_spline(std::span<const CourseCorner> corners, float step_m,
                                       bool flown) {
  const auto corner = [&](std::size_t nth) {
    Vec3 at = corners[nth % corners.size()].at;
    if (!flown) at.y = corners.front().at.y;
    return at;
  };
  std::vector<CourseCorner> traced;
  for (std::size_t nth = 0; nth < corners.size(); ++nth) {
    const std::array four{corner(nth + corners.size() - 1), corner(nth), corner(nth + 1),
                          corner(nth + 2)};
    const int parts = 8 + static_cast<int>(8 * glm::distance(four[1], four[2]) / step_m);
    for (int part = 0; part < parts; ++part) {
      const float share = static_cast<float>(part) / static_cast<float>(parts);
      traced.push_back({spline_point(four, share), corners[nth].m_per_s});
    }
  }
  traced.push_back(traced.front());
  return traced;
}

void space_evenly(const std::vector<CourseCorner>& traced, float step_m, CourseDef& course) {
  std::vector<double> along_m(traced.size());
  for (std::size_t nth = 1; nth < traced.size(); ++nth)
    along_m[nth] = along_m[nth - 1] + glm::distance(traced[nth - 1].at, traced[nth].at);
  const auto count = std::clamp(static_cast<std::size_t>(along_m.back() / step_m), std::size_t{16},
                                max_course_points);
  const double even_m = along_m.back() / static_cast<double>(count);
  course.step_m = static_cast<float>(even_m);
  course.points.assign(count, {});
  std::size_t from = 0;
  for (std::size_t nth = 0; nth < count; ++nth) {
    const double wanted_m = even_m * static_cast<double>(nth);
    while (along_m[from + 1] <= wanted_m) ++from;
    const double share = (wanted_m - along_m[from]) / (along_m[from + 1] - along_m[from]);
    course.points[nth] = {
        .at = glm::mix(traced[from].at, traced[from + 1].at, static_cast<float>(share)),
        .m_per_s = traced[from].m_per_s};
  }
}

Vec3 direction_or(Vec3 vector, Vec3 fallback) {
  return glm::dot(vector, vector) > 1e-12F ? glm::normalize(vector) : fallback;
}

}  // namespace

void lay_course(std::span<const CourseCorner> corners, float step_m, CourseDef& course) {
  float round_m = 0;
  for (std::size_t nth = 0; nth < corners.size(); ++nth)
    round_m += glm::distance(corners[nth].at, corners[(nth + 1) % corners.size()].at);
  step_m = std::max(step_m, round_m / max_course_points);
  space_evenly(trace_spline(corners, step_m, course.flown), step_m, course);

  std::vector<CoursePoint>& points = course.points;
  const auto change_at = [&](std::size_t nth, Vec3 CoursePoint::* member) {
    return points[(nth + 1) % points.size()].*member -
           points[(nth + points.size() - 1) % points.size()].*member;
  };
  for (std::size_t nth = 0; nth < points.size(); ++nth) {
    points[nth].ahead = direction_or(change_at(nth, &CoursePoint::at), {0, 0, 1});
    points[nth].right = direction_or(glm::cross(points[nth].ahead, Vec3{0, 1, 0}), {1, 0, 0});
  }
  for (std::size_t nth = 0; nth < points.size(); ++nth)
    points[nth].bend = change_at(nth, &CoursePoint::ahead) / (2 * course.step_m);
}

CourseIndex index_on(const CourseDef& course, float along_m) {
  const std::size_t count = course.points.size();
  const float steps = wrapped(along_m, course.length_m()) / course.step_m;
  const std::size_t before = std::min(static_cast<std::size_t>(steps), count - 1);
  return {before, before + 1 == count ? 0 : before + 1, steps - static_cast<float>(before)};
}

CoursePoint point_on(const CourseDef& course, float along_m) {
  const auto [before, after, share] = index_on(course, along_m);
  const CoursePoint& one = course.points[before];
  const CoursePoint& next = course.points[after];
  return {glm::mix(one.at, next.at, share), glm::mix(one.ahead, next.ahead, share),
          glm::mix(one.right, next.right, share), one.bend, one.m_per_s};
}

float along_near(const CourseDef& course, Vec3 position, float guess_m) {
  constexpr int most_tries = 8;
  for (int tries = 0; tries < most_tries; ++tries) {
    const CoursePoint point = point_on(course, guess_m);
    const float ahead_m = glm::dot(position - point.at, point.ahead);
    guess_m += ahead_m;
    if (std::abs(ahead_m) < course.step_m / 16) break;
  }
  return wrapped(guess_m, course.length_m());
}

float along_anywhere(const CourseDef& course, Vec3 position, float guess_m) {
  if (is_by_course(course, position, guess_m)) return along_near(course, position, guess_m);
  const auto nearest = std::ranges::min_element(course.points, {}, [&](const CoursePoint& point) {
    return glm::dot(point.at - position, point.at - position);
  });
  return course.step_m * static_cast<float>(nearest - course.points.begin());
}

bool is_by_course(const CourseDef& course, Vec3 position, float along_m) {
  return within(point_on(course, along_m).at, position,
                course.width_m / 2 + course.lane_width_m() + course.step_m);
}

}  // namespace yonder::movement
