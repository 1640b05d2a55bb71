// How each sort of objective comes to be done.
#pragma once

#include "sim/verbs/quests/undertaking.h"

namespace yonder::verbs {

// The player has spoken to the undertaking's speaker. Says whether that got anything further.
bool count_talk(Undertaking& undertaking);

void count_kill(Undertaking& undertaking, const Slain& slain);

// Places and escorts.
void count_steps(Undertaking& undertaking, const Body& player);

// An objective that needs only the dead, of whom nobody takes the part, counts as done.
void waive_the_dead(Undertaking& undertaking);

}  // namespace yonder::verbs
