// Checks a world's graphs against a vocabulary and against each other, and compiles them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/graph/graph.h"
#include "sim/graph/source.h"

namespace yonder::graph {

// Both hold once subgraphs have been put in their places.
constexpr std::size_t max_graph_nodes = 16'384;
constexpr std::size_t max_graph_depth = 100;
constexpr std::size_t max_events_per_graph = 64;

struct Problem {
  Where where;
  std::string message;
  auto operator<=>(const Problem&) const = default;
};

struct Compiled {
  std::vector<Graph> graphs;  // one for each source; one that has errors always fails
  // Each in order of file and line, with no repeats.
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
};

// The sources' names must differ. The graphs copy what they need, and may outlive both arguments.
Compiled compile(std::span<const GraphSource> sources, const Vocabulary& vocabulary);

}  // namespace yonder::graph
