// The end of a life. A dead person, or a dead monster with no spawn, stays in the sector for a day,
// and after that only in the database. Mail for them is answered without their record.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

constexpr GameSpan burial_after = game_day;

constexpr const char* cause_of_old_age = "natural causes";

// Their span is over. Someone whom content protects gets another day.
void grow_old(SectorState& state, RecordId id);

void await_burial(SectorState& state, RecordId id);
void bury(SectorState& state, RecordId id);

}  // namespace yonder::far
