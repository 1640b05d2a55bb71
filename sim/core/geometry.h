// Metres, with y up. Only operations that IEEE 754 rounds exactly, so results match everywhere.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace yonder {

// glm leaves a vector uninitialised unless it is written `Vec3 name{}`.
using Vec3 = glm::vec3;

inline bool is_finite(Vec3 point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

inline bool within(Vec3 a, Vec3 b, float range_m) {
  return glm::dot(a - b, a - b) <= range_m * range_m;
}

struct Box {
  Vec3 min{};
  Vec3 max{};

  Vec3 centre() const { return (min + max) * 0.5F; }
  Vec3 nearest_to(Vec3 point) const { return glm::clamp(point, min, max); }
  // Seen from above.
  bool covers(Vec3 point) const {
    return point.x >= min.x && point.x <= max.x && point.z >= min.z && point.z <= max.z;
  }
};

}  // namespace yonder
