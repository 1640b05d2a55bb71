// A brain knows others only by what its body has perceived. Memory keeps each where it was last
// seen, and fades.
#pragma once

#include <cstddef>

#include "sim/state/cells.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::senses {

// Besides those on its threat table, for whom there is always room.
constexpr std::size_t max_bystanders = 32;

// A body perceives and then decides five times a second, in turn with the others. In a sector that
// is short of time, one that is not fighting, going home or following its summoner has a quarter of
// those turns.
inline bool has_turn(const Body& body, const Moment& now) {
  constexpr Tick interval_ticks = 4;
  constexpr Tick thrifty_interval_ticks = 4 * interval_ticks;
  const Tick phase = now.tick + body.handle.slot;
  if (phase % interval_ticks != 0 || body.is_player() || !body.alive()) return false;
  return !now.tempo.thrifty || phase % thrifty_interval_ticks == 0 || body.in_combat ||
         body.state == BodyState::evading || body.is_minion();
}

// How near an enemy must come to be noticed.
float notice_m(const Temper& temper, std::int32_t levels_above_enemy);

// Those whose turn it is look for whomever they fight, for enemies, and for allies if they have a
// use for them.
void perceive(const Moment& now, Spaces& spaces, const Neighbours& neighbours, Bodies& bodies);

// Being hit, or told, gives the other away without sight. Put it on the table first.
void reveal(const Moment& now, Body& to, const Body& other);
// Passes on what a friend knows, which is no fresher for the telling.
void tell(Body& to, const Percept& known);

}  // namespace yonder::senses
