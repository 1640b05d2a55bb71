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

// Puts the enemy at the top of the body's table. A taunt still outranks it.
void set_target(SectorState& state, Body& body, const Body& enemy);

}  // namespace yonder::verbs
