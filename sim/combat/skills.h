// Every blow is a cast of a skill: checked when it starts, and again when it lands.
#pragma once

#include "sim/combat/arena.h"

namespace yonder::combat {

// The cost and the cooldown fall here, so a cast that is broken off is not free.
Refusal start_cast(const Moment& now, Spaces& spaces, Random& random, Body& body,
                   const intent::Cast& cast, const Body* target);

void land_casts(const Arena& arena);

// Makes a corpse of it.
void fall(const Moment& now, Body& body);

}  // namespace yonder::combat
