// Running one graph, the guest, in the place of another or of a part of it.
#pragma once

#include "sim/graph/runtime/run.h"

namespace yonder::graph {

// Any other seat is the position of an `interruptible` node, counted from 1.
constexpr std::uint32_t no_seat = 0;
constexpr std::uint32_t whole_graph = UINT32_MAX;

Status tick_guest(Interruption& guest, Run& run);
// Does nothing to one that has ended.
void halt_guest(Interruption& guest, Agent& agent, Surroundings& surroundings);

}  // namespace yonder::graph
