#include "sim/movement/crowd/limits.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <vector>

#include "sim/core/random.h"

namespace yonder::movement {
namespace {

Vec3 any_vector(Random& random, bool flies) {
  return {random.between(-1.0F, 1.0F), flies ? random.between(-1.0F, 1.0F) : 0,
          random.between(-1.0F, 1.0F)};
}

bool meets_all(std::span<const Limit> limits, Vec3 velocity, float slack) {
  return glm::length(velocity) <= 1 + slack && std::ranges::all_of(limits, [&](const Limit& it) {
           return it.shortfall(velocity) <= slack;
         });
}

RC_GTEST_PROP(Limits, NoAllowedVelocityIsNearerThanTheBest, (std::uint64_t seed, bool flies)) {
  Random random{seed};
  const Wish wish{any_vector(random, flies) * 0.57F, 1, flies};
  const Vec3 allowed = any_vector(random, flies) * 0.57F;
  std::vector<Limit> limits(6);
  for (Limit& limit : limits) {
    limit.normal = glm::normalize(any_vector(random, flies));
    limit.least_m_per_s = glm::dot(limit.normal, allowed) - random.between(0.01F, 0.5F);
  }
  std::vector<Limit> eased = limits;
  const Vec3 best = best_velocity(wish, eased);
  RC_ASSERT(meets_all(limits, best, 1e-3F));
  for (int tries = 0; tries < 300; ++tries) {
    const Vec3 rival = best + any_vector(random, flies) * 0.1F;
    RC_ASSERT(!meets_all(limits, rival, 0) ||
              glm::distance(rival, wish.velocity) > glm::distance(best, wish.velocity) - 1e-3F);
  }
}

RC_GTEST_PROP(Limits, TheFirstHoldWhateverFollows, (std::uint64_t seed, bool flies)) {
  Random random{seed};
  std::vector<Limit> limits(12);
  for (int at = 0; Limit & limit : limits)
    limit = {glm::normalize(any_vector(random, flies)), random.unit() * (at++ < 5 ? -0.3F : 2.0F)};
  std::vector<Limit> eased = limits;
  const Vec3 best = best_velocity({any_vector(random, flies) * 0.57F, 1, flies}, eased);
  RC_ASSERT(meets_all(std::span(limits).first(5), best, 1e-3F));
}

}  // namespace
}  // namespace yonder::movement
