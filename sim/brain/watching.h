// What running a graph leaves for operators and designers.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::brain {

// Each is null unless the body is traced.
graph::Trace* trace_of(SectorState& state, const Body& body);
combat::Reasons* reasons_if_traced(SectorState& state, const Body& body);

// For the log, if the graph met an error.
void report_error(SectorState& state, const GraphDef& definition, const graph::Outcome& outcome);

}  // namespace yonder::brain
