#include "sim/combat/evade.h"

#include "sim/combat/threat.h"
#include "sim/combat/vitals.h"

namespace yonder::combat {

void start_evade(const Moment& now, Body& body) {
  Motion homeward = std::move(body.motion);
  body.motion = {};
  body.enter(BodyState::evading, now.tick + now.world.kinds[body.kind].temper.evade_ticks);
  body.motion = std::move(homeward);
  body.engagement.evaded_at = now.tick;
  calm_down(body);
  // Nothing that the fight left on it may hold it up or hurt it on the way.
  body.vitals.statuses.clear();
  refresh(now.world, body);
}

void finish_evade(const Moment& now, Body& body) {
  body.enter(BodyState::idle);
  body.location.position = body.home;
  restore(now, body);
  body.memory.clear();
}

void finish_evades(const Moment& now, Bodies& bodies) {
  for (Body& body : bodies) {
    if (body.state == BodyState::evading &&
        (body.motion.path.empty() || now.tick >= body.state_ends))
      finish_evade(now, body);
  }
}

}  // namespace yonder::combat
