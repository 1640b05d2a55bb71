// Keeping to a schedule while near: by the leaf `follow_schedule`, or with no graph at all, which
// is the light routine.
#pragma once

#include <functional>

#include "sim/far/thinking.h"

namespace yonder::verbs {

void add_routine(graph::Vocabulary& vocabulary);

// A person's turn. It calls `tick_graph` only if they need their graph.
void take_persons_turn(SectorState& state, far::Thinking& thinking, Body& body,
                       const std::function<void()>& tick_graph);

}  // namespace yonder::verbs
