// A scenario's questions to the ledger, and their answers, as Lua sees them.
#pragma once

#include "sim/state/ledger.h"
#include "sim/state/moment.h"

struct lua_State;

namespace yonder::scenario {

constexpr std::int32_t max_deaths_per_answer = 20;

// Throws std::invalid_argument when the table at `index` is unfit.
DeathQuery query_argument(lua_State* lua, int index, const Moment& now);

void push_answer(lua_State* lua, const LedgerAnswer& answer, GameTime now);

}  // namespace yonder::scenario
