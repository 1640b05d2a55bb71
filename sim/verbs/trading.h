#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal perform(SectorState& state, Body& body, const command::ProposeTrade& order);
Refusal perform(SectorState& state, Body& body, const command::OfferInTrade& order);
Refusal perform(SectorState& state, Body& body, const command::AcceptTrade& order);
Refusal perform(SectorState& state, Body& body, const command::CancelTrade& order);

}  // namespace yonder::verbs
