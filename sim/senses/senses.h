// Sight, and the turns that bodies take to use it.
#pragma once

#include <cstddef>

#include "sim/senses/memory.h"
#include "sim/state/teamwork.h"

namespace yonder::senses {

// In one look, for those whom it is not fighting: the most pressing always, and the rest in turn.
constexpr std::size_t sight_lines_for_the_first = max_bystanders;
constexpr std::size_t sight_lines_for_the_rest = 16;

// A body perceives and then decides five times a second, in turn with the others. In a sector that
// is short of time, one that is not fighting, going home or following somebody has a quarter of
// those turns.
inline bool has_turn(const Body& body, const Moment& now) {
  constexpr Tick interval_ticks = 4;
  constexpr Tick thrifty_interval_ticks = 4 * interval_ticks;
  const Tick phase = now.tick + body.handle.slot;
  if (phase % interval_ticks != 0 || body.is_player() || !body.alive()) return false;
  return !now.tempo.thrifty || phase % thrifty_interval_ticks == 0 || body.in_combat ||
         body.state == BodyState::evading || body.is_minion() || body.vitals.summoner;
}

// How near an enemy must come to be noticed.
float notice_m(const Temper& temper, std::int32_t levels_above_enemy);

// What a body is looking out for. A range of zero is not at all.
struct Gaze {
  float enemies_m = 0;  // for the weakest; a level may bring it nearer
  float allies_m = 0;
  bool all_round = true;
};
Gaze gaze_of(const Moment& now, const Body& body);

// From the cheapest test to the costliest.
enum class Sighting : std::uint8_t {
  seen,
  hidden,
  of_no_concern,
  too_far,
  outside_view,
  cannot_fight,
  behind_wall,
};
// What its next look would make of the other.
Sighting sighting_of(const Moment& now, Space& space, const Body& body, const Body& other);

// Those whose turn it is look for whomever they fight, for enemies, and for allies if they have a
// use for them.
void perceive(const Moment& now, Spaces& spaces, const Neighbours& neighbours, Bodies& bodies,
              SenseWork& work);

}  // namespace yonder::senses
