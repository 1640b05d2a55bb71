// A squad's graph runs above its members' own. It looks through its leader's eyes, but its state is
// the squad's, so it goes on from where it was when another takes the lead.
#pragma once

#include "sim/far/thinking.h"

namespace yonder::brain {

// Forms the squads whose members have bodies, and gives those that are due their turn.
void lead_squads(SectorState& state, far::Thinking& thinking);

// So that its graph gives back what it has claimed of the sector's variables.
void halt_squad(SectorState& state, far::Thinking& thinking, SpawnRef spawn, Squad& squad);

}  // namespace yonder::brain
