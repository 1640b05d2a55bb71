// The kinds of node that content can write. To add one: give it a Behaviour in runtime/, a function
// here that reads its settings, and a row in kinds.cpp.
#pragma once

#include <string_view>

#include "sim/graph/compiler/draft.h"

namespace yonder::graph {

struct Kind {
  std::string_view name;
  void (*build)(Draft& draft);
  const Behaviour* behaviour;  // which `build` may change
};

const Kind* find_kind(std::string_view name);
std::vector<std::string> kind_names();
// Builds a node of any kind, a leaf, or a use of a subgraph.
void build_node(Build& build, const Place& place, const NodeSource& source);

// leaves.cpp
void build_leaf(Draft& draft, const Leaf& leaf);
void build_condition(Draft& draft);
void build_fixed(Draft& draft);
void build_wait(Draft& draft);
void build_set(Draft& draft);
void build_raise(Draft& draft);
bool is_variable(const Expression& expression);
// Whether the event that `name` names was sent for this tick.
Expression heard(Draft& draft, const Setting& name);

// composites.cpp
void build_resuming(Draft& draft);
void build_active(Draft& draft);
void build_memory_sequence(Draft& draft);
void build_branch(Draft& draft);
void build_parallel(Draft& draft);
void build_with_background(Draft& draft);
void build_interruptible(Draft& draft);

// decorators.cpp
void build_decorator(Draft& draft);
void build_force(Draft& draft);
void build_repeat(Draft& draft);
void build_time_limit(Draft& draft);
void build_cooldown(Draft& draft);
void build_once(Draft& draft);
void build_guard(Draft& draft);
void build_service(Draft& draft);
void build_after(Draft& draft);
void build_intention(Draft& draft);
std::uint32_t intention_slot(Draft& draft, const Setting& public_name);

// choices.cpp
void build_rules(Draft& draft);
void build_random(Draft& draft);
void build_desires(Draft& draft);

// machines.cpp
void build_machine(Draft& draft);
// link_machines.cpp
void link_machines(Build& build);

// plans.cpp
void build_plan(Draft& draft);

// subgraphs.cpp
// Gives the scope its graph's parameters as variables, its blackboard and its beliefs.
void declare_variables(Build& build, Scope& scope);
// For a graph that declares by use. Gives nothing, having said why, when the name will not do.
const Expression* declare_by_use(Draft& draft, const std::string& name, const Where& where,
                                 const ValueType& type);
// Says whether `source` names a subgraph or a parameter that stands for a node.
bool build_call(Build& build, const Place& place, const NodeSource& source);

}  // namespace yonder::graph
