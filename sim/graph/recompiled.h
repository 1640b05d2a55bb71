// Content that is loaded again is compiled again. A graph that says what it said before can go on
// from an agent's old state, even though the numbers behind its names have changed.
#pragma once

#include <optional>

#include "sim/graph/graph.h"

namespace yonder::graph {

// Whether they have the same nodes, expressions and variables, wherever in their files those stand.
bool say_the_same(const Graph& one, const Graph& other);

// For two graphs that say the same. It leaves out any interruption. Nothing, when a variable holds
// a name that is gone.
std::optional<State> recompiled_state(const State& state, const Graph& from, const Graph& to);

// Nothing, when the value is a name that is gone.
std::optional<float> recompiled_value(float value, const ValueType& type, const Commons& from,
                                      const Commons& to);

}  // namespace yonder::graph
