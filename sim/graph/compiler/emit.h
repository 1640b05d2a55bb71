// Writes checked expressions into a Program's arrays.
#pragma once

#include "sim/graph/runtime/program.h"

namespace yonder::graph {

// Returns its first term.
std::uint32_t emit_formula(Program& program, const Expression& expression);
// The chain goes on to `if_true` or `if_false`, which lets conditions be joined.
Condition emit_condition(Program& program, const Expression& expression,
                         Condition if_true = always_holds, Condition if_false = never_holds);
// Gives a node its settings or arguments.
void emit_values(Program& program, Node& node, std::span<const Expression> values);

}  // namespace yonder::graph
