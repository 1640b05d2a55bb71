// Expressions that stand outside any graph, such as a formula, are worked out from their tree.
#pragma once

#include "sim/graph/language/expression.h"

namespace yonder::graph {

// For one that was parsed with no bindings, so that it reads nothing but facts.
float value_for(const Agent& agent, const Expression& expression);

}  // namespace yonder::graph
