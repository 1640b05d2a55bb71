#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

Refusal perform(SectorState& state, Body& body, const command::Invite& order);
Refusal perform(SectorState& state, Body& body, const command::AnswerInvitation& order);
Refusal perform(SectorState& state, Body& body, const command::LeaveParty& order);
Refusal perform(SectorState& state, Body& body, const command::Expel& order);
Refusal perform(SectorState& state, Body& body, const command::Promote& order);

// Each says whether the mail could be applied.
bool deliver(SectorState& state, RecordId to, const PartyRequest& request);
bool deliver(SectorState& state, RecordId to, const PartyNews& news);

}  // namespace yonder::verbs
