// The mail of succession. Each `deliver` says whether the mail could be applied.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::verbs {

bool deliver(SectorState& state, RecordId to, const Offer& offer);
bool deliver(SectorState& state, RecordId to, const Dismissal& dismissal);
bool deliver(SectorState& state, RecordId to, const Rota& rota);
bool deliver(SectorState& state, RecordId to, const Acceptance& acceptance);
bool deliver(SectorState& state, RecordId to, const AppointmentEnded& end);
bool deliver(SectorState& state, RecordId to, const Vacancy& vacancy);
bool deliver(SectorState& state, RecordId to, const MemberLost& loss);
bool deliver(SectorState& state, RecordId to, const MemberReturned& returned);
bool deliver(SectorState& state, RecordId to, const Reservation& reservation);

}  // namespace yonder::verbs
