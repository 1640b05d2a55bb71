#include "sim/space/space.h"

#include "sim/core/require.h"

namespace yonder {

float Path::length_m() const {
  float length = 0;
  for (std::size_t at = 1; at < points.size(); ++at)
    length += glm::distance(points[at - 1], points[at]);
  return length;
}

Vec3 Path::point_at(float distance_m) const {
  require(!points.empty(), "a path has a point");
  if (std::isnan(distance_m) || distance_m <= 0) return points.front();
  // Summed as length_m() sums, so that the whole length gives exactly the end.
  float behind_m = 0;
  for (std::size_t at = 1; at < points.size(); ++at) {
    const float stretch_m = glm::distance(points[at - 1], points[at]);
    if (distance_m < behind_m + stretch_m)
      return points[at - 1] + (points[at] - points[at - 1]) * ((distance_m - behind_m) / stretch_m);
    behind_m += stretch_m;
  }
  return points.back();
}

}  // namespace yonder
