// Every kind of node that a Program can hold, with the fields of Node that each expects.
#pragma once

#include "sim/graph/runtime/program.h"

namespace yonder::graph {

// The kinds that keep a bit for each child.
constexpr std::uint32_t max_masked_children = 32;
constexpr std::uint32_t max_states = 64;

// A machine's words, which its states and their transitions use too.
namespace machine_word {
constexpr std::uint32_t current = 0;
constexpr std::uint32_t taken = 1;  // the node of a transition that is yet to be made, or zero
constexpr std::uint32_t entered_at = 2;
constexpr std::uint32_t action = 3;  // an ActionPhase
constexpr std::uint32_t count = 4;
}  // namespace machine_word
enum ActionPhase : std::uint8_t { action_idle, action_running, action_succeeded, action_failed };

// A state's children.
namespace state_child {
constexpr std::uint32_t action = 0;
constexpr std::uint32_t enter = 1;
constexpr std::uint32_t exit = 2;
constexpr std::uint32_t transitions = 3;
}  // namespace state_child

namespace behaviours {

// leaves.cpp
extern const Behaviour constant_leaf;  // word: scratch; values: arguments, all constants
extern const Behaviour leaf;  // the same, and a child for each output, whose `word` is its position
extern const Behaviour condition;
extern const Behaviour fixed;   // result
extern const Behaviour wait;    // word: when it ends; values: shortest, longest
extern const Behaviour assign;  // target, slot; value
extern const Behaviour raise;   // slot: the event's bit

// composites.cpp; word: the running child
extern const Behaviour sequence;
extern const Behaviour selector;
extern const Behaviour watchful_selector;  // has guards that abort lower branches
extern const Behaviour active_sequence;
extern const Behaviour active_selector;
extern const Behaviour gated_sequence;   // active; all but the last child are conditions; no word
extern const Behaviour memory_sequence;  // slot, in place of the word
extern const Behaviour branch;           // children: test, then, else
extern const Behaviour active_branch;    // the same; a second word: whether the test is running

// parallel.cpp
extern const Behaviour parallel;  // three words; values: succeed at, fail at; option: waits for all
extern const Behaviour with_background;  // word: whether the second child is running

// decorators.cpp; the first child is what they decorate
extern const Behaviour pass;
extern const Behaviour invert;
extern const Behaviour force;       // result
extern const Behaviour repeat;      // word; value: times; option: for ever; result: what repeats it
extern const Behaviour time_limit;  // word; value: the limit
extern const Behaviour cooldown;    // slot; value: its length
extern const Behaviour once;        // slot; result: for later visits, or `running` for the same
// condition; option: aborts itself; result: when barred; slot, if it aborts lower: the last value
extern const Behaviour guard;
extern const Behaviour patient_guard;  // runs while barred; word: whether its child is running
extern const Behaviour service;        // word; value: the interval; second child: what it runs
extern const Behaviour after;          // further children: on success, on failure, on halt
extern const Behaviour intention;      // slot: in Commons::intentions

// rules.cpp; a rule or an option is a `pass` or a `cooldown` with a condition
extern const Behaviour rules;   // word; a rule with `option` falls through, and has a word too
extern const Behaviour random;  // two words; an option's second value is its weight

// machine.cpp
// slot: the state to enter, from 1; value: initial; option: history
extern const Behaviour machine;
// word: its machine's; result: how it ends the machine. A transition is a `pass` with a condition,
// whose `word` is that of the machine that it moves, and whose `slot` is its Route.
extern const Behaviour state;

// desires.cpp; word; value: the margin. A desire is an `intention` with a condition; its values
// are its score and its rest after a failure, its `word` is a kept one for that rest, and its
// second child says whether it is met.
extern const Behaviour desires;

// plan.cpp; planner.h lays it out
extern const Behaviour plan;

// interruption.cpp; word; further children: a `pass` with a condition for each signal
extern const Behaviour interruptible;

// probe.cpp
extern const Behaviour probe;

}  // namespace behaviours
}  // namespace yonder::graph
