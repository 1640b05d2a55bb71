// Memberships that scenarios, quests and operators give. Anyone but a living person of this sector
// is passed over.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

void assign_role(SectorState& state, RecordId id, RoleRef role);
// One that content's table gives stays.
void revoke_role(SectorState& state, RecordId id, RoleRef role);

}  // namespace yonder::far
