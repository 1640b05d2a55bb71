// A compiled graph: flat, immutable arrays that every agent shares.
//
// A node holds no state and no flag that says whether it is running. Its parent knows, and tells it
// whether it is starting, so a node sets its words up when it starts, and children that never run
// together share the same words. A node that returns anything but `running` leaves nothing running
// beneath it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/graph/graph.h"
#include "sim/graph/language/expression.h"

namespace yonder::graph {

struct Node;
struct Run;

// The compiler may compare an author's expression with a term or two of its own.
constexpr std::size_t max_formula_terms = max_expression_terms + 8;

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

// behaviours.h says which of these fields each kind uses.
struct Node {
  Behaviour behaviour;
  decltype(Leaf::tick) leaf_tick = nullptr;
  // A short cut for an active selector: this node fails unless `gate` holds, and otherwise does
  // what the node `behind_gate` places further on does.
  Condition gate = always_holds;
  std::uint32_t behind_gate = 0;
  std::uint32_t first_child = 0;  // counted from this node, so that the array can be copied
  std::uint32_t child_count = 0;
  std::uint32_t word = 0;         // the first of its words, which last while it runs
  std::uint32_t first_value = 0;  // its settings or arguments
  Condition condition = always_holds;
  std::uint32_t slot = 0;  // a kept word, which lasts for good, or a row in one of the tables
  std::uint8_t value_count = 0;
  bool option = false;
  bool aborts_lower = false;
  Status result = Status::running;
  Op target = Op::constant;  // the sort of variable that it writes
  decltype(Leaf::halt) leaf_halt = nullptr;

  std::span<const Node> children() const { return {this + first_child, child_count}; }
  const Node& child(std::uint32_t position = 0) const { return this[first_child + position]; }
};

// Where a transition leads: a state of one machine, and perhaps states inside that one.
struct Route {
  struct Entry {
    std::uint32_t machine_slot = 0;
    std::uint32_t state = 0;
  };
  std::vector<Entry> entries;  // from the outside in
  bool stays = false;          // it is an any-state transition, and the machine is there already
  bool uses_event = false;
};

// The tasks that a plan node's goal can come to. Each has the node's child of the same position.
struct Domain {
  using Steps = std::vector<std::uint32_t>;
  struct Task {
    enum class Kind : std::uint8_t { primitive, compound, together };
    Kind kind = Kind::primitive;
    std::vector<Steps> ways;  // a compound task's methods, or the lanes that run together
  };
  std::vector<Task> tasks;                 // the goal is first
  std::vector<std::uint32_t> assumptions;  // the formula of each thing that an effect changes
  std::uint32_t budget = 0;
  std::uint32_t max_length = 0;
  std::uint32_t retries = 0;
};

// What only a diagram needs of a node.
struct Caption {
  std::string name;
  std::string part;
  std::vector<Argument> settings;
  std::vector<std::string> subgraphs;
  std::vector<std::uint32_t> leads_to;
  bool initial = false;
  bool any_state = false;
};

constexpr std::uint32_t no_formula = UINT32_MAX;

struct Program {
  std::vector<Node> nodes;       // the root is first, and siblings are neighbours
  std::vector<Check> checks{2};  // the two ends are never read
  std::vector<Term> terms;
  // A value is a constant, unless it has a formula.
  std::vector<float> constants;
  std::vector<std::uint32_t> formulas;
  std::vector<Route> routes;
  std::vector<Domain> domains;
  // A State's words are the nodes' own, and then the kept ones.
  std::uint32_t word_count = 0;
  std::uint32_t kept_count = 0;
  bool has_interruptible = false;

  std::vector<Node> traced_nodes;  // the same nodes, each behind a probe
  std::vector<NodeInfo> infos;
  std::vector<Caption> captions;
  std::vector<Variable> blackboard;
  std::vector<std::uint32_t> events;  // for each bit of State::events, which of Commons::events
  std::shared_ptr<const Commons> commons;
  // Of all its expressions, with names in place of the numbers that stand for them. It can be
  // compared only within one process.
  std::uint64_t digest = 0;
};

}  // namespace yonder::graph
