// A spawn group has more slots than its cap. That many have a turn, being alive or waiting to
// respawn, and the rest are in reserve. A death passes its turn on, so the cap needs no counter.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

void put_in_reserve(MonsterRecord& monster);

// Gives the turn of one who has died to a slot in reserve, perhaps its own, to respawn `at`.
void pass_on_turn(SectorState& state, RecordId dead, GameTime at, Random& dice);

// As a sector starts: gives or takes turns until each group has as many as today's cap.
void fill_spawn_groups(SectorState& state);

}  // namespace yonder::far
