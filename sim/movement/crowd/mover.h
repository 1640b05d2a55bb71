// A body as avoidance sees it. It is copied out each tick, so that looking at a neighbour reads one
// small struct and not a whole body.
#pragma once

#include <cstdint>

#include "sim/core/geometry.h"
#include "sim/movement/travelled.h"

namespace yonder::movement {

enum class Bearing : std::uint8_t {
  heedless,  // something else moves it, or nothing does: the others do all the avoiding
  standing,  // it has nowhere to go, and may step aside
  going,
};

struct Mover {
  static constexpr std::uint32_t nobody = ~0U;

  Vec3 position{};
  float radius_m = 0;
  Vec3 velocity{};  // over the last tick
  float height_m = 0;
  Vec3 wanted{};  // the velocity that it would have alone
  float top_m_per_s = 0;
  float free_s = 0;               // for how long it would keep that velocity
  float reach_m = 0;              // of its basic attack, if it has a quarry
  std::uint32_t body = 0;         // its index among the sector's bodies
  std::uint32_t quarry = nobody;  // likewise, of its target
  std::int16_t right_of_way = 0;
  Bearing bearing = Bearing::heedless;
  bool insists = false;  // it has been held up, so others heed what it wants and not what it does
  bool swept = false;    // a stream that goes first has turned it round for this tick
  bool squeezing = false;
};

// Another mover, as seen from one.
struct Neighbour {
  const Mover* mover = nullptr;
  Vec3 toward{};  // of length 1
  float distance_m = 0;
  float contact_m = 0;  // the distance at which they touch

  float gap_m() const { return distance_m - contact_m; }
  bool touches() const { return gap_m() < contact_m / 4; }
  bool overlaps() const { return gap_m() < -contact_m / 100; }
};

inline bool are_fellow_attackers(const Mover& one, const Mover& other) {
  return one.quarry != Mover::nobody && one.quarry == other.quarry;
}

// Level, and of length 1. Opposite ways have opposite right hands, straight up and down too.
inline Vec3 right_of(Vec3 way) {
  const float level = std::sqrt(way.x * way.x + way.z * way.z);
  if (level == 0) return {way.y > 0 ? 1 : -1, 0, 0};
  return Vec3(-way.z, 0, way.x) / level;
}

}  // namespace yonder::movement
