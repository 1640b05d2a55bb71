// When a person stops defending themselves and runs for their base. These rules read only bodies,
// so near fights and far ones share them.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// Whether it has enemies, has not yet broken, and its health or its odds are at their threshold.
bool loses_nerve(const World& world, const Bodies& bodies, const Body& body);
// Whether it has broken and is not yet at its base, where it defends itself again.
bool is_fleeing(const World& world, const Body& body);
// At each turn of a flight, so that neither its leash nor a stalemate turns it back.
void keep_fleeing(const Moment& now, Body& body);

// For a person who enters a far fight from there.
Nerve far_nerve_of(SectorState& state, const PersonRecord& person, Location location);
// A turn in a far fight. Says whether a flight has taken it.
bool flee_far(const Moment& now, const Bodies& bodies, Body& body);

}  // namespace yonder::far
