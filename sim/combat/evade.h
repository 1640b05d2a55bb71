// Giving up a fight. The body finishes an evade by itself, whatever its brain or the ground does,
// so nothing can leave a monster stuck out of reach and out of harm.
#pragma once

#include "sim/state/bodies.h"
#include "sim/state/moment.h"

namespace yonder::combat {

// Whether its fight has gone without a blow for as long as its kind will bear.
inline bool is_stalemate(const Moment& now, const Body& body) {
  const Tick last_blow = body.engagement.fight.last_blow;
  return last_blow != 0 &&
         now.tick - last_blow >= now.world.kinds[body.kind].temper.stalemate_ticks;
}

// Keeps the path that the body is on, which should lead home.
void start_evade(const Moment& now, Body& body);
// At home, whole, and with nothing remembered.
void finish_evade(const Moment& now, Body& body);
// For those whose path or time has run out.
void finish_evades(const Moment& now, Bodies& bodies);

}  // namespace yonder::combat
