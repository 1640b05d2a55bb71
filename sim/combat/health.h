// Healing is one formula of the calendar, so it is the same near, far and offline.
#pragma once

#include <algorithm>

#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::combat {

// For someone who has been out of combat since `health.at`.
inline Health healed(const World& world, KindRef kind, Health health, GameTime until) {
  if (!health.alive()) return health;
  const KindDef& definition = world.kinds[kind];
  const double seconds = world.calendar.real_seconds_in(std::max(until, health.at) - health.at);
  const double points = health.points + seconds * definition.healing_per_s * definition.health;
  return {static_cast<float>(std::min<double>(points, definition.health)), until};
}

}  // namespace yonder::combat
