// Every death, near or far, by a blow, by age or by an operator, goes through here.
#pragma once

#include <string>

#include "sim/state/sector_state.h"

namespace yonder::far {

// False for records that never lived, such as posts.
bool is_alive(const SectorState& state, RecordId id);

// Writes the ledger's row, and returns its id. The victim's record must be alive; the killer may be
// none.
RecordId kill(SectorState& state, RecordId victim, RecordId killer, std::string cause);
// The same, but whoever has hurt the victim gains nothing by it.
RecordId kill_without_spoils(SectorState& state, RecordId victim, RecordId killer,
                             std::string cause);

}  // namespace yonder::far
