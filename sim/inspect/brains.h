// Looking into a brain. Nothing here changes what the sector goes on to do.
#pragma once

#include <optional>
#include <string_view>

#include "sim/graph/trace.h"
#include "sim/state/sector_state.h"

namespace yonder::inspect {

// Nothing for someone with no brain running. Nodes are listed only for one who is being traced.
std::optional<graph::Explanation> explain_brain(const SectorState& state, RecordId who);

// Whether a brain that is traced entered the node with this path in the sector's latest tick. The
// path of an interruption's node begins with "interruption/".
bool entered_node(const SectorState& state, RecordId who, std::string_view path);

// The sector's blackboard and the flags, named as content names them.
std::vector<graph::Argument> shared_variables(const SectorState& state);

// Whether a graph that is only a condition holds for somebody with a body.
bool holds_for(const SectorState& state, const Body& body, const graph::Graph& condition);

}  // namespace yonder::inspect
