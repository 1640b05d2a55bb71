// Taking a hand in somebody's brain, for scenarios and operators alike.
#pragma once

#include <span>
#include <string_view>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// Runs the named graph in the brain until it ends; then normal behaviour returns.
graph::Objection interrupt(SectorState& state, RecordId who, std::string_view graph,
                           std::span<const GraphArgument> arguments);

// Raises one of content's signals in the brain.
graph::Objection signal(SectorState& state, RecordId who, std::string_view name);

}  // namespace yonder::verbs
