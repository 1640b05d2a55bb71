// A body's stats, energy and shield.
#pragma once

#include "sim/state/body.h"
#include "sim/state/formulas.h"
#include "sim/state/moment.h"

namespace yonder::combat {

// Derives its stats and traits afresh. Call it after changing its level, gear or statuses.
void refresh(const World& world, Body& body);

// Makes it whole, as after an evade or a respawn: no harm, status or credit is left on it.
void restore(const Moment& now, Body& body);

// The energy and shield of so many ticks, up to now.
void regain(const Moment& now, Body& body, Tick ticks = 1);

Fighter fighter_of(const Body& body);

// Between a body's ticks and a record's calendar. A new body resumes from nothing.
LastingVitals lasting_vitals(const Moment& now, const Body& body);
void resume(const Moment& now, Body& body, const LastingVitals& lasting);

}  // namespace yonder::combat
