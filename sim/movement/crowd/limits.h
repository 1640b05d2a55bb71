// Each neighbour and each wall rules out half of all velocities. What is left is convex, and the
// best velocity in it is found by taking the limits one at a time, as in Seidel's linear
// programming: when a limit rules out the best so far, the new best lies on that limit.
#pragma once

#include <cstddef>
#include <span>

#include "sim/core/geometry.h"

namespace yonder::movement {

// A velocity must go at least this fast along the normal, which has length 1.
struct Limit {
  Vec3 normal{};
  float least_m_per_s = 0;

  float shortfall(Vec3 velocity) const { return least_m_per_s - glm::dot(normal, velocity); }
};

struct Wish {
  Vec3 velocity{};  // no faster than the top speed
  float top_m_per_s = 0;
  bool flies = false;  // otherwise y is zero, in the normals too
};

// The allowed velocity that is nearest to the wish. A limit that cannot be met beside those before
// it is eased, in place. So those that come first, and allow standing still, always hold.
Vec3 best_velocity(const Wish& wish, std::span<Limit> limits);

}  // namespace yonder::movement
