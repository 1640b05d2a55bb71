// A brain knows others only by what its body has perceived. Memory keeps each where it was last
// seen, and fades.
#pragma once

#include <cstddef>

#include "sim/state/cells.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::senses {

constexpr std::size_t max_percepts = 32;
constexpr Tick memory_ticks = 10 * ticks_per_second;

// A body perceives and then decides five times a second, in turn with the others.
inline bool has_turn(const Body& body, Tick tick) {
  constexpr Tick interval_ticks = 4;
  return !body.is_player() && body.alive() && (tick + body.handle.slot) % interval_ticks == 0;
}

// Those whose turn it is look for enemies, and for whomever they remember.
void perceive(const Moment& now, Spaces& spaces, const Neighbours& neighbours, Bodies& bodies);

// Being hit, or told, gives the other away without sight.
void reveal(const Moment& now, Body& to, const Body& other);

}  // namespace yonder::senses
