// Who has earned something by a death. A party counts as one side.
#pragma once

#include <span>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder::far {

struct Side {
  RecordId id;                    // the party's, or the lone player's
  double share = 0;               // of all the damage
  std::vector<RecordId> sharers;  // at least one, each with a body, in order of id
};

// The side that dealt most comes first. There are none when players dealt too little.
std::vector<Side> credit_for(const SectorState& state, const Death& death,
                             std::span<const Contribution> contributions);

}  // namespace yonder::far
