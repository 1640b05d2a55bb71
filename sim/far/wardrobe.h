// The items of a person's roles: those of the role that is played are on them, and the rest in
// their chest. Nothing else takes from either, so where each item belongs follows from the
// schedule, and is settled only when it matters: as a body wakes or changes role, at a gate, at
// death, and when a player looks into the chest.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// Away from their chest's sector they only change what they wear. Returns the role being played,
// if any role has items.
RoleRef dress(SectorState& state, RecordId id);
// What a far person would be seen to wear, with nothing moved.
std::vector<std::string> attire_on_waking(const SectorState& state, const PersonRecord& person,
                                          GameTime time);
// For one who is about to die: what would give a secret role away leaves the world.
void dress_for_burial(SectorState& state, RecordId id);

bool is_private_chest(const World& world, RecordId container);
// Of a private chest of this sector; none while its dwelling is vacant.
RecordId owner_of_chest(const SectorState& state, RecordId chest);
// Does nothing to any other container.
void settle_chest(SectorState& state, RecordId container);

}  // namespace yonder::far
