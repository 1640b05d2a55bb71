// Every kind of node that a Program can hold, with the words and the values that each expects.
#pragma once

#include "sim/graph/runtime/program.h"

namespace yonder::graph::behaviours {

// leaves.cpp
extern const Behaviour constant_leaf;  // word: scratch; values: arguments, all constants
extern const Behaviour leaf;           // word: scratch; values: arguments
extern const Behaviour condition;
extern const Behaviour wait;  // word: when it ends; values: shortest, longest

// composites.cpp; word: the running child
extern const Behaviour sequence;
extern const Behaviour selector;

// rules.cpp; word: the running rule. A rule that falls through has a word too: whether it runs.
extern const Behaviour rules;
extern const Behaviour pass;  // runs its only child

}  // namespace yonder::graph::behaviours
