// In a large world a person's turn is mostly waiting for memory. Both of these shorten the wait.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

// Each person always runs late by the same time, so those who share a row take their turns in the
// same order every day. A sector that loads them in that order reads its tables from end to end.
void put_in_order_of_turns(const Moment& start, std::vector<Record>& records);

// Called once for each turn, this fetches what the coming ones will read, one link of each chain of
// pointers at a time.
void fetch_for_coming_turns(const SectorState& state);

}  // namespace yonder::far
