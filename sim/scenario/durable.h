// The part of a carrier's state that its scenario declares durable, and that its record keeps.
#pragma once

#include <vector>

#include "sim/state/sector_state.h"

struct lua_State;

namespace yonder::scenario {

// Pushes a new table of those fields, as stored or else as declared.
void push_durable(lua_State* lua, const SectorState& state, RecordId carrier,
                  const ScenarioDef& scenario);
// Pops the state. Throws std::invalid_argument when a field cannot be kept.
std::vector<NamedDatum> read_durable(lua_State* lua, const ScenarioDef& scenario);
// Writes no row unless something has changed.
void store_durable(SectorState& state, RecordId carrier, const ScenarioDef& scenario,
                   std::vector<NamedDatum> fields);

}  // namespace yonder::scenario
