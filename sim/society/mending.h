#pragma once

#include "sim/state/records.h"
#include "sim/state/world.h"

namespace yonder::society {

// Gives a record whose kind, map or home has left the content the one that content would give it
// today, so that renaming one strands nobody. Says whether it could.
bool mend(const World& world, Record& record);

}  // namespace yonder::society
