// Every blow is a cast of a skill: checked when it starts, and again when it lands.
#pragma once

#include "sim/core/random.h"
#include "sim/state/bodies.h"
#include "sim/state/events.h"
#include "sim/state/moment.h"
#include "sim/state/spaces.h"

namespace yonder::combat {

// Refuses a skill that the body lacks, or that is cooling down.
Refusal check_ready(const Moment& now, const Body& body, SkillRef skill);

// The cooldown starts here, so a cast that is broken off is not tried again at once.
Refusal start_cast(const Moment& now, Spaces& spaces, Body& body, SkillRef skill,
                   const Body* target);

// A victim left with no health is marked dead; the event tells whoever keeps the records.
void land_casts(const Moment& now, Spaces& spaces, Random& random, Bodies& bodies, Events& events);

void fall(const Moment& now, Body& body);

}  // namespace yonder::combat
