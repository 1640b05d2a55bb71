// Whom a body wants to hit, and how much. Being in combat is derived from these tables and is
// never set apart from them, so the two cannot disagree.
#pragma once

#include "sim/core/random.h"
#include "sim/state/bodies.h"
#include "sim/state/moment.h"

namespace yonder::combat {

// From its threat table and its memory. Finds nothing when nobody suits.
BodyHandle select(const Moment& now, const Body& body, Selector selector, Random& random);

// Players, the dead and the evading take none.
void add_threat(Body& body, BodyHandle who, float amount);

// The target changes only when another passes it by a tenth from close by, or by three tenths from
// afar, so that it does not flip between near equals.
void choose_target(Body& body);

// Forgets every threat, and stays where it is.
void calm_down(Body& body);

// Drops those who are dead, gone, evading or forgotten, works out who is in combat, and heals the
// rest.
void settle(const Moment& now, Bodies& bodies);

}  // namespace yonder::combat
