// People who go with a player. The bond is in the person's own record, so it travels and is
// recovered with them, and it ends wherever they find themselves without their patron.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// How long a companion waits in a sector that its patron is not in.
constexpr Tick companion_patience_ticks = 10 * ticks_per_second;

Answer perform(SectorState& state, Body& body, const command::Recruit& order);
Answer perform(SectorState& state, Body& body, const command::Dismiss& order);

// Null unless that is a companion of the player's, in this sector.
Companion* companion_of(SectorState& state, const Body& player, RecordId person);

// Brings along those whose patron has gone elsewhere, and sends home those who have none.
void look_after_companions(SectorState& state);

}  // namespace yonder::verbs
