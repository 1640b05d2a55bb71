#include "sim/space/polygon.h"

#include <algorithm>
#include <limits>

namespace yonder {
namespace {

float metres_to_side(Vec3 a, Vec3 b, Vec3 point) {
  const Vec3 side{b.x - a.x, 0, b.z - a.z};
  const Vec3 offset{point.x - a.x, 0, point.z - a.z};
  const float squared = glm::dot(side, side);
  const float along = squared > 0 ? std::clamp(glm::dot(offset, side) / squared, 0.0F, 1.0F) : 0;
  return glm::distance(offset, side * along);
}

}  // namespace

bool encloses(std::span<const Vec3> corners, Vec3 point) {
  // A ray from a point inside crosses an odd number of sides.
  bool inside = false;
  for (std::size_t at = 0; at < corners.size(); ++at) {
    const Vec3 a = corners[at];
    const Vec3 b = corners[(at + 1) % corners.size()];
    if ((a.z > point.z) != (b.z > point.z) &&
        point.x < a.x + (b.x - a.x) * (point.z - a.z) / (b.z - a.z))
      inside = !inside;
  }
  return inside;
}

float metres_outside(std::span<const Vec3> corners, Vec3 point) {
  if (encloses(corners, point)) return 0;
  float least_m = std::numeric_limits<float>::max();
  for (std::size_t at = 0; at < corners.size(); ++at)
    least_m =
        std::min(least_m, metres_to_side(corners[at], corners[(at + 1) % corners.size()], point));
  return least_m;
}

}  // namespace yonder
