#include "sim/movement/crowd/surrounding.h"

#include <algorithm>

namespace yonder::movement {
namespace {

constexpr float room_in_contacts = 3;  // nearer than this, a fellow attacker is in the way
constexpr float least_urge = 0.08F;    // under which it stays put, so that a ring comes to rest
constexpr float sidling_share = 0.4F;  // of its top speed
constexpr float ring_share = 0.85F;    // of its reach: the roomiest ring that is safely within it

}  // namespace

Vec3 sidling(const Mover& self, Vec3 quarry, std::span<const Neighbour> neighbours, bool flies) {
  const Vec3 spoke = as_travelled(self.position - quarry, flies);
  const float distance_m = glm::length(spoke);
  if (distance_m == 0 || distance_m > self.reach_m) return {};
  const Vec3 outward = spoke / distance_m;
  Vec3 urge{};
  bool is_crowded = false;
  for (const Neighbour& other : neighbours) {
    const float closeness = 1 - other.distance_m / (other.contact_m * room_in_contacts);
    if (other.mover->quarry != self.quarry || closeness <= 0) continue;
    const Vec3 round = outward * glm::dot(other.toward, outward) - other.toward;
    urge += round * closeness;
    is_crowded = true;
  }
  if (!is_crowded) return {};
  const float off_ring = (self.reach_m * ring_share - distance_m) / self.reach_m;
  // One who shoots has all the room that it needs, and no cause to back off to its full range.
  const bool is_close = distance_m < 2 * room_in_contacts * self.radius_m;
  if (is_close || off_ring < 0) urge += outward * (2 * off_ring);
  const float strength = glm::length(urge);
  if (strength < least_urge) return {};
  return urge * (self.top_m_per_s * sidling_share / std::max(strength, 0.5F));
}

}  // namespace yonder::movement
