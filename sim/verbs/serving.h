// What shows of near people's roles: what they wear, and the secrets that players uncover.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// The secret roles of a person of this sector: all, or else `only` if they hold it.
std::vector<RoleRef> secret_roles_of(const SectorState& state, RecordId person, RoleRef only = {});
// Does nothing when the player knows it already.
void uncover(SectorState& state, RecordId player, RecordId person, RoleRef role);

// Near people change their items as their roles change, and those who watch them learn secrets.
void look_after_roles(SectorState& state);

}  // namespace yonder::verbs
