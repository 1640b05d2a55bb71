// What players do with items.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal perform(SectorState& state, Body& body, const command::Open& order);
Refusal perform(SectorState& state, Body& body, const command::Take& order);
Refusal perform(SectorState& state, Body& body, const command::Put& order);
Refusal perform(SectorState& state, Body& body, const command::Drop& order);
Refusal perform(SectorState& state, Body& body, const command::UseItem& order);
Refusal perform(SectorState& state, Body& body, const command::Equip& order);
Refusal perform(SectorState& state, Body& body, const command::Unequip& order);

Refusal check_usable(const SectorState& state, const Body& owner, ItemRef item);
// For an item that has passed that check. Its user may be its owner's companion.
Refusal use_item(SectorState& state, Body& user, RecordId owner, ItemRef ref, BodyHandle target);

// All or nothing, from the source and to the sink that `reason` names. The player gets a receipt.
Refusal give_and_take(SectorState& state, RecordId player, std::span<const Stack> gained,
                      std::span<const Stack> lost, const std::string& reason);

// Ends what distance, death or departure has broken off, and tells of what has changed.
void look_after_dealings(SectorState& state);

}  // namespace yonder::verbs
