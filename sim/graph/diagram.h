// A compiled graph as something to draw: what content wrote, with subgraphs in their places.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/graph/graph.h"

namespace yonder::graph {

// Nodes are known by their positions in Graph::nodes.
struct DrawnNode {
  std::uint32_t id = 0;
  NodeInfo info;
  std::string label;  // its name, or else its kind
  std::string part;   // what it is to its parent, such as "enter"; usually empty
  std::vector<Argument> settings;
  std::vector<std::uint32_t> children;
  std::vector<std::string> subgraphs;   // that it is the root of, from the outside in
  std::vector<std::uint32_t> leads_to;  // a transition's state, or a method's tasks
  bool initial = false;
  bool any_state = false;
};

// Each before its children. Parts that content left out are left out.
std::vector<DrawnNode> draw(const Graph& graph);

}  // namespace yonder::graph
