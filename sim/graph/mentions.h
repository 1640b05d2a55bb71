// What a compiled graph names, for checks that need more of the world than the compiler has.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/graph/graph.h"
#include "sim/graph/language/expression.h"

namespace yonder::graph {

struct Mention {
  Where where;
  std::optional<float> value;  // none when it is worked out as the graph runs
};

// The first argument of each use of the leaf.
std::vector<Mention> arguments_to(const Graph& graph, std::string_view leaf);

// The constants that are given to a fact which takes one argument.
std::vector<float> arguments_to(const Graph& graph, const Fact& fact);
std::vector<float> arguments_to(const Expression& expression, const Fact& fact);

}  // namespace yonder::graph
