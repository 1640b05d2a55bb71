// The checks that commands about items have in common.
#pragma once

#include <initializer_list>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal check_hands(const Body& body);
// Whether the item is known, and the count could be held.
Refusal check_stack(const World& world, ItemRef item, std::int64_t count);
// Whether the holder has that many, besides the one that is worn.
Refusal check_spare(const SectorState& state, RecordId holder, const Stack& stack);
Refusal check_reach(SectorState& state, Location from, Location to, float reach_m);
// Whether the body may use the container now. If so, it is restocked first, when that is due.
Refusal reach_into(SectorState& state, const Body& body, RecordId id);

// The first that is a refusal.
Refusal first_of(std::initializer_list<Refusal> answers);

// Whether the player is still in the sector, under that login, and still playing.
bool is_attending(const SectorState& state, RecordId player, std::int64_t login);

}  // namespace yonder::verbs
