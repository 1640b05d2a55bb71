// A squad lets only so many of its members attack one target at once. The rest wait their turn.
#pragma once

#include "sim/state/moment.h"
#include "sim/state/teamwork.h"

namespace yonder::tactics {

// A turn ends when its time is up and another is waiting, but not in the middle of a cast. Those
// who have waited longest come next, and of them the nearest.
void give_turns(const Moment& now, const SquadDef& definition, const Bodies& bodies, Squad& squad);

// True for anybody who is in no squad.
bool may_attack(const World& world, const Teamwork& teamwork, const Body& body, BodyHandle enemy);

}  // namespace yonder::tactics
