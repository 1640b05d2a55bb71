#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/state/sector_state.h"

namespace yonder {

// Fills a new state from its records. `before_people` may be empty. It is called when all else has
// settled in, with those who are about to.
void load(SectorState& state, std::vector<Record> records,
          const std::function<void(std::span<const RecordId>)>& before_people = {});

}  // namespace yonder
