// Whoever begins a fight with someone innocent is wanted for a time. The first blow between two
// settles it for their whole fight, so striking back is never a crime.
#pragma once

#include "sim/combat/harm.h"

namespace yonder::combat {

// A hostile skill or a status's turn, whether or not it lands. A summoner answers for its minions,
// and is wronged when they are.
void judge_blow(const Arena& arena, const Blow& blow, BodyHandle target);
// Ends what has run its time.
void let_crimes_lapse(const Moment& now, Body& body);
// Death settles everything.
void forget_crimes(Body& body);

}  // namespace yonder::combat
