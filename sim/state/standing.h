// What one body is to another, wherever they stand. Senses and combat both go by it.
#pragma once

#include <cstdint>

#include "sim/state/body.h"
#include "sim/state/world.h"

namespace yonder {

enum class Standing : std::uint8_t { hostile, neutral, friendly };

FactionRef faction_of(const World& world, const Body& body);
// A player, or a player's minion.
bool sides_with_players(const Body& body);
// For an attack on the innocent. `far::is_wanted` also answers for a record that has no body.
inline bool is_wanted(const Body& body) {
  return body.engagement.wanted_until != GameTime{};
}
// How `body` regards `other`, which need not be mutual.
Standing standing_of(const World& world, const Body& body, const Body& other);

// All that there is to see of it, with no judgement made.
Percept percept_of(Tick now, const Body& other);

// Null when it is not on the body's table.
const Threat* threat_from(const Body& body, BodyHandle who);
// Whether either is on the other's table, or is its rival.
bool are_fighting(const Body& one, const Body& other);

// Whether they are fighting, or either would attack the other on sight.
bool are_enemies(const World& world, const Body& one, const Body& other);
// Whether it is free and able to answer a call for help.
bool would_help(const World& world, const Body& body);

}  // namespace yonder
