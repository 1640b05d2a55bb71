// Finds rules and transitions that can never be taken, by searching for values that would take
// them.
#pragma once

#include <span>

#include "sim/graph/runtime/program.h"

namespace yonder::graph {

// Whether `wanted` can hold while none of `earlier` does. It knows how one quantity compares with
// constants, and nothing of how two are related, so it may say yes wrongly but never no.
bool can_hold(const Program& program, Condition wanted, std::span<const Condition> earlier = {});

}  // namespace yonder::graph
