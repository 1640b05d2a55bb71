// What players get of people's roles: talk, their shops, and what can be found out about them.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Answer perform(SectorState& state, Body& body, const command::Talk& order);

// Refuses a shop that a role keeps, unless a holder is at work by it.
Refusal check_open(const SectorState& state, const ContainerRecord& container);

// The secret roles of a person of this sector: all, or else `only` if they hold it.
std::vector<RoleRef> secret_roles_of(const SectorState& state, RecordId person, RoleRef only = {});
// Does nothing when the player knows it already.
void uncover(SectorState& state, RecordId player, RecordId person, RoleRef role);

// Near people change their items as their roles change, and those who watch them learn secrets.
void look_after_roles(SectorState& state);

}  // namespace yonder::verbs
