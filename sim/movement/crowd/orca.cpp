#include "sim/movement/crowd/orca.h"

#include <algorithm>

#include "sim/core/time.h"

namespace yonder::movement {
namespace {

constexpr float parting_s = 0.25F;  // in which two who overlap mean to be clear
// Two who meet nearly head on both keep right, which is what forms lanes.
constexpr float keep_right = 0.05F;
// They aim to pass a little wider than touching.
constexpr float berth = 1.01F;

// Whether they would touch within `seconds`.
bool collides(const Neighbour& other, float contact_m, Vec3 closing, float seconds) {
  const float square = glm::dot(closing, closing);
  const float ahead = glm::dot(closing, other.toward) * other.distance_m;
  if (ahead <= 0) return false;
  const float when_s = ahead < square * seconds ? ahead / square : seconds;
  return within(closing * when_s, other.toward * other.distance_m, contact_m);
}

// Of the side of the cone that `closing` is nearest to.
Vec3 flank_normal(const Neighbour& other, float contact_m, Vec3 closing, bool oncoming) {
  const float speed_toward = glm::dot(closing, other.toward);
  Vec3 side = closing - other.toward * speed_toward;
  if (oncoming) side += right_of(other.toward) * (keep_right * std::abs(speed_toward));
  const float length = glm::length(side);
  side = length > 1e-3F * (1 + std::abs(speed_toward)) ? side / length : right_of(other.toward);
  const float sine = std::min(contact_m / other.distance_m, 1.0F);
  return side * std::sqrt(1 - sine * sine) - other.toward * sine;
}

}  // namespace

Limit orca_limit(const Mover& self, const Neighbour& other, Vec3 theirs, float share) {
  const Vec3 closing = self.velocity - theirs;
  // `least` is what the pair's relative velocity must have along the normal.
  const auto shared = [&](Vec3 normal, float least) {
    return Limit{normal,
                 glm::dot(self.velocity, normal) + share * (least - glm::dot(closing, normal))};
  };
  if (other.gap_m() <= 0) return shared(-other.toward, -other.gap_m() / parting_s);

  const float contact_m = std::min(other.contact_m * berth, other.distance_m);
  const float seconds = self.bearing == Bearing::going ? self.free_s : horizon_s;
  const Vec3 tip = other.toward * (other.distance_m / seconds);
  const Vec3 from_tip = closing - tip;
  const float behind = -glm::dot(from_tip, other.toward);
  const float length = glm::length(from_tip);
  // The tip only slows a body down, so one whose wish leads into the other goes round at once.
  if (behind * other.distance_m > contact_m * length &&
      !collides(other, contact_m, self.wanted - theirs, seconds)) {
    const Vec3 normal = from_tip / length;
    return shared(normal, glm::dot(tip, normal) + contact_m / seconds);
  }
  const bool oncoming = glm::dot(self.wanted, other.mover->wanted) < 0;
  return shared(flank_normal(other, contact_m, closing, oncoming), 0);
}

Limit contact_limit(const Neighbour& other) {
  return {-other.toward, -std::max(other.gap_m(), 0.0F) / tick_seconds};
}

}  // namespace yonder::movement
