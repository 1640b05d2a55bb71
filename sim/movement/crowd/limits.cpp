#include "sim/movement/crowd/limits.h"

#include <algorithm>
#include <optional>

namespace yonder::movement {
namespace {

constexpr float parallel_sine = 1e-4F;
constexpr float rounding_share = 1e-5F;  // of the top speed

bool rules_out(const Limit& limit, Vec3 velocity, const Wish& wish) {
  return limit.shortfall(velocity) > rounding_share * wish.top_m_per_s;
}

// `foot` is the line's slowest point, and `along` has length 1.
std::optional<Vec3> best_on_line(const Wish& wish, Vec3 foot, Vec3 along,
                                 std::span<const Limit> limits) {
  const float spare = wish.top_m_per_s * wish.top_m_per_s - glm::dot(foot, foot);
  if (spare < 0) return std::nullopt;
  float high = std::sqrt(spare);
  float low = -high;
  for (const Limit& limit : limits) {
    const float slope = glm::dot(limit.normal, along);
    if (slope > parallel_sine)
      low = std::max(low, limit.shortfall(foot) / slope);
    else if (slope < -parallel_sine)
      high = std::min(high, limit.shortfall(foot) / slope);
    else if (rules_out(limit, foot, wish))
      return std::nullopt;
    if (low > high) return std::nullopt;
  }
  return foot + along * std::clamp(glm::dot(wish.velocity, along), low, high);
}

std::optional<Vec3> best_on_plane(const Wish& wish, const Limit& plane,
                                  std::span<const Limit> limits) {
  const Vec3 centre = plane.normal * plane.least_m_per_s;
  const float spare = wish.top_m_per_s * wish.top_m_per_s - glm::dot(centre, centre);
  if (spare < 0) return std::nullopt;
  Vec3 across = wish.velocity - plane.normal * glm::dot(wish.velocity, plane.normal);
  if (const float square = glm::dot(across, across); square > spare)
    across *= std::sqrt(spare / square);
  std::optional<Vec3> best = centre + across;
  for (std::size_t at = 0; best && at < limits.size(); ++at) {
    const Limit& limit = limits[at];
    if (!rules_out(limit, *best, wish)) continue;
    const Vec3 crease = glm::cross(plane.normal, limit.normal);
    const float sine = glm::length(crease);
    if (sine <= parallel_sine) return std::nullopt;
    const Vec3 along = crease / sine;
    const Vec3 foot = centre + glm::cross(along, plane.normal) * (limit.shortfall(centre) / sine);
    best = best_on_line(wish, foot, along, limits.first(at));
  }
  return best;
}

std::optional<Vec3> best_on(const Wish& wish, const Limit& limit, std::span<const Limit> earlier) {
  if (wish.flies) return best_on_plane(wish, limit, earlier);
  return best_on_line(wish, limit.normal * limit.least_m_per_s,
                      {-limit.normal.z, 0, limit.normal.x}, earlier);
}

}  // namespace

Vec3 best_velocity(const Wish& wish, std::span<Limit> limits) {
  Vec3 best = wish.velocity;
  for (std::size_t at = 0; at < limits.size(); ++at) {
    Limit& limit = limits[at];
    if (!rules_out(limit, best, wish)) continue;
    std::optional<Vec3> found = best_on(wish, limit, limits.first(at));
    // Standing still meets all the limits so far, and rounding has hidden it.
    const auto allows_rest = [](const Limit& each) { return each.least_m_per_s <= 0; };
    if (!found && std::ranges::all_of(limits.first(at + 1), allows_rest)) found = Vec3{};
    if (!found) {
      limit.least_m_per_s -= limit.shortfall(best) / 2;
      found = best_on(wish, limit, limits.first(at));
    }
    if (found)
      best = *found;
    else
      limit.least_m_per_s = glm::dot(limit.normal, best);
  }
  return best;
}

}  // namespace yonder::movement
