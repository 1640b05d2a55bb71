// Talk to NPCs, and finding whoever holds a role, for talk and for trade.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Answer perform(SectorState& state, Body& body, const command::Talk& order);

// How near a player must be to address the body. The role that it speaks in may be none.
float talk_reach_m(const World& world, const Body& other, RoleRef role = {});

// Refuses a shop that a role keeps, unless a holder is at work by it.
Refusal check_open(const SectorState& state, const ContainerRecord& container);

}  // namespace yonder::verbs
