// Getting on with tasks, near or far. The present action is an errand like any other, which travel
// or a body carries out. This only notices that the person is there, does the action, and stores
// the next in the same tick as what it moved, so a crash neither repeats an action nor skips one.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

// Does all that is due for a living person, and books their next look in the sector's queue. It may
// be called at any time.
void pursue_tasks(SectorState& state, RecordId id);

// For one who is drawn into a far fight. It does nothing to a record that is not at work.
void break_off_work(SectorState& state, RecordId id);
// A person's errand is their base, until they have rested there.
void begin_retreat(SectorState& state, RecordId id);

}  // namespace yonder::far
