// A sector's gazette in its life. Its due time also brings the runs of the sector's own quests.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

void found_gazette(const Moment& now, std::vector<Record>& records);
void attend_to_gazette(SectorState& state);

// Into this sector's copy, and as the tick ends into every other's.
void publish(SectorState& state, const GazetteIssue& issue);

// While the person still has their posts.
void note_obituary(SectorState& state, const Death& death, const PersonRecord& person);

void hear_gazette(SectorState& state, const GazetteNews& news);

// Once the runs and the players have read what is new: mails it, and drops the oldest obituaries.
void close_gazette(SectorState& state);

}  // namespace yonder::far
