// What one body is to another, wherever they stand. Senses and combat both go by it.
#pragma once

#include <cstdint>

#include "sim/state/body.h"
#include "sim/state/world.h"

namespace yonder {

enum class Standing : std::uint8_t { hostile, neutral, friendly };

inline FactionRef faction_of(const World& world, const Body& body) {
  return body.engagement.side ? body.engagement.side : world.kinds[body.kind].faction;
}
// A player, or a player's minion.
inline bool sides_with_players(const Body& body) {
  return body.is_player() || body.engagement.serves_player;
}
// For an attack on the innocent. `far::is_wanted` also answers for a record that has no body.
inline bool is_wanted(const Body& body) {
  return body.engagement.wanted_until != GameTime{};
}
// How `body` regards `other`, which need not be mutual.
Standing standing_of(const World& world, const Body& body, const Body& other);

// All that there is to see of it, with no judgement made.
// `statuses` lends its memory.
Percept percept_of(Tick now, const Body& other, std::vector<StatusRef> statuses = {});

// Null when it is not on the body's table.
inline const Threat* threat_from(const Body& body, BodyHandle who) {
  for (const Threat& threat : body.threat)
    if (threat.who == who) return &threat;
  return nullptr;
}
// Whether either is on the other's table, or is its rival.
bool are_fighting(const Body& one, const Body& other);

// Whether they are fighting, or either would attack the other on sight.
bool are_enemies(const World& world, const Body& one, const Body& other);
// Whether it is free and able to answer a call for help.
bool would_help(const World& world, const Body& body);

}  // namespace yonder
