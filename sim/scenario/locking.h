#pragma once

#include "sim/scenario/values.h"

namespace yonder::scenario {

// The effect of a `lock` whose place, minutes and activity are the arguments from `first` on.
std::function<void()> locking(lua_State* lua, SectorState& state, RecordId person, int first);

}  // namespace yonder::scenario
