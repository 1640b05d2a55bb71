// The course of a world event: tries, a beginning, waves of deaths and an end. Each step is a due
// event of its record, and every roll derives from the seed and the record.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

void found_events(const Moment& now, std::vector<Record>& records);

void place_event(SectorState& state, RecordId id);
void attend_to_event(SectorState& state, RecordId id);

// Whatever its timing says. False while it is going on.
bool start_event(SectorState& state, RecordId id);

}  // namespace yonder::far
