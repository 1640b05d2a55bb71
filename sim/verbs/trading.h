// A trade is two offers, and holds no items. They change hands in the tick of the second
// acceptance, so nothing that cuts a trade short can lose or double anything.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal perform(SectorState& state, Body& body, const command::ProposeTrade& order);
Refusal perform(SectorState& state, Body& body, const command::OfferInTrade& order);
Refusal perform(SectorState& state, Body& body, const command::AcceptTrade& order);
Refusal perform(SectorState& state, Body& body, const command::CancelTrade& order);

// Cancels those that can no longer go on.
void look_after_trades(SectorState& state);
// After a change of content, tells of each again, for both to accept anew. One that offers an item
// which is gone is cancelled.
void restate_trades(SectorState& state);

}  // namespace yonder::verbs
