// A player, a person or a monster, as a scenario sees it. Its fields are read when they are asked
// for, so they are never stale, and one who has gone still has them all.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/state/sector_state.h"

struct lua_State;

namespace yonder::scenario {

// Gives entities their fields and methods. It belongs inside a job.
void define_entities(lua_State* lua);
std::vector<std::string> entity_members();

// Empty for one who is not in this sector.
std::string_view name_of(const SectorState& state, RecordId id);

}  // namespace yonder::scenario
