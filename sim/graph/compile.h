// Checks a world's graphs against a vocabulary and against each other, and compiles them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/graph/graph.h"
#include "sim/graph/source.h"

namespace yonder::graph {

struct Problem {
  Where where;
  std::string message;
  auto operator<=>(const Problem&) const = default;
};

struct Compiled {
  std::vector<Graph> graphs;  // one for each source; one that has errors always fails
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
};

// The graphs copy what they need, so they may outlive both arguments.
Compiled compile(std::span<const GraphSource> sources, const Vocabulary& vocabulary);

}  // namespace yonder::graph
