// Tracing without a cost to the untraced: a second array of nodes, in which each behaviour and each
// condition is a probe that calls the real one and notes the result.
#pragma once

#include "sim/graph/runtime/run.h"

namespace yonder::graph {

// Fills `program.traced_nodes`, once the rest of it is complete.
void add_probes(Program& program);
void begin_traced_turn(Run& run);
void trim_log(Trace& trace);
bool trace_condition(std::uint32_t node, const Run& run);

}  // namespace yonder::graph
