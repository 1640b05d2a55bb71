// The facts that filters and scores may read, beside a brain's own.
#pragma once

#include "sim/graph/language/expression.h"
#include "sim/state/tactics_definitions.h"

namespace yonder::tactics {

// Each takes a brain's vocabulary, and leaves out the facts that would run a selector in their
// turn.
graph::Vocabulary for_selectors(const graph::Vocabulary& of_brains);
graph::Vocabulary for_points(const graph::Vocabulary& of_brains);

// Of its costliest fact.
Effort effort_of(const graph::Expression& expression);

}  // namespace yonder::tactics
