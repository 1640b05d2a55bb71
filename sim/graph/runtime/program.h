// A compiled graph: flat, immutable arrays that every agent shares.
//
// A node holds no state and no flag that says whether it is running. Its parent knows, and tells it
// whether it is starting, so a node sets its words up when it starts, and children that never run
// together share the same words. A node that returns anything but `running` leaves nothing running
// beneath it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/graph/language/expression.h"
#include "sim/graph/source.h"

namespace yonder::graph {

struct Node;
struct Run;

// One step of a formula, which is an expression in postfix order.
struct Term {
  Op op = Op::constant;
  std::uint8_t operands = 0;
  bool last = false;
  std::uint32_t index = 0;
  float constant = 0;
  FactReader read = nullptr;
};

// A condition is a chain of range checks, in which `and`, `or` and `not` have become jumps. It is
// known by the index of its first check, or by one of the two ends.
using Condition = std::uint32_t;
constexpr Condition never_holds = 0;
constexpr Condition always_holds = 1;

struct Check {
  float low = 0;
  float high = 0;
  std::uint32_t source = 0;  // a field's offset, or a formula's first term
  bool is_field = false;
  Condition inside = always_holds;
  Condition outside = never_holds;
};

// What a kind of node does.
struct Behaviour {
  Status (*tick)(const Node& node, Run& run, bool starting) = nullptr;
  void (*halt)(const Node& node, Run& run) = nullptr;  // only ever called on a running node
};

struct Node {
  Behaviour behaviour;
  decltype(Leaf::tick) leaf_tick = nullptr;
  decltype(Leaf::halt) leaf_halt = nullptr;
  Condition condition = always_holds;
  std::uint32_t first_child = 0;  // counted from this node, so that the array can be copied
  std::uint32_t child_count = 0;
  std::uint32_t word = 0;         // the first of its words, which last while it runs
  std::uint32_t first_value = 0;  // its settings or arguments
  std::uint8_t value_count = 0;
  bool option = false;  // a rule falls through

  std::span<const Node> children() const { return {this + first_child, child_count}; }
  const Node& child(std::uint32_t position = 0) const { return this[first_child + position]; }
};

// What people want to know about a node, and a tick does not.
struct NodeInfo {
  std::string kind;
  std::string path;
  Where where;
};

constexpr std::uint32_t no_formula = UINT32_MAX;

struct Program {
  std::vector<Node> nodes;  // the root is first, and siblings are neighbours
  std::vector<NodeInfo> infos;
  std::vector<Check> checks{2};  // the two ends are never read
  std::vector<Term> terms;
  // A value is a constant, unless it has a formula.
  std::vector<float> constants;
  std::vector<std::uint32_t> formulas;
  std::uint32_t word_count = 0;
};

}  // namespace yonder::graph
