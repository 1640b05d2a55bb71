// A brain knows others only by what its body has perceived. Memory keeps each where it was last
// known to be, and fades.
#pragma once

#include <cstddef>

#include "sim/state/bodies.h"
#include "sim/state/moment.h"

namespace yonder::senses {

// Besides those on its threat table, for whom there is always room.
constexpr std::size_t max_bystanders = 32;

// A full memory gives up the bystander who is worth least, which may be the newcomer.
void remember(Body& body, const Percept& percept);
// Forgets the stale and the gone, and has nobody in sight until it looks again.
void fade(const Moment& now, const Bodies& bodies, Body& body);

// Being hit gives the other away without sight. Put it on the table first.
void reveal(const Moment& now, Body& to, const Body& other);
// Word of an enemy, which is no fresher for the telling. Says whether it has given a new lead.
bool tell(Body& to, const Percept& known, Sense sense = Sense::report);

inline bool can_be_seen(const Body& other) {
  return other.alive() && !other.vitals.traits.unseen();
}

}  // namespace yonder::senses
