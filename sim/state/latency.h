#pragma once

#include "sim/state/body.h"
#include "sim/state/world.h"

namespace yonder {

// A player aims at where the target was a moment ago. This is how far it may have gone since, by
// the world's allowance and not by any claim of the client's.
inline float latency_slack_m(const World& world, const Body& user, const Body& target) {
  if (!user.is_player() || target.state != BodyState::moving) return 0;
  return target.motion.m_per_s * target.vitals.stats[stat::speed] * tick_seconds *
         static_cast<float>(world.latency.allowance_ticks);
}

}  // namespace yonder
