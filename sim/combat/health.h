// Healing is one formula of the calendar, so it is the same near, far and offline.
#pragma once

#include <algorithm>

#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::combat {

// For someone who has been out of combat since `health.at`.
inline Health healed(const World& world, KindRef kind, float full, Health health, GameTime until) {
  if (!health.alive()) return health;
  if (health.points >= full) return {full, until};
  const double seconds = world.calendar.real_seconds_in(std::max(until, health.at) - health.at);
  const double points = health.points + seconds * world.kinds[kind].prowess.healing_per_s * full;
  return {static_cast<float>(std::min<double>(points, full)), until};
}

}  // namespace yonder::combat
