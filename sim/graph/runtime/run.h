// One tick of one agent: all that a node can reach while it runs.
#pragma once

#include <cstdint>

#include "sim/core/random.h"
#include "sim/core/time.h"
#include "sim/graph/language/value.h"
#include "sim/graph/runtime/program.h"

namespace yonder::graph {

constexpr std::uint32_t no_child = UINT32_MAX;
constexpr std::uint32_t max_transitions_per_tick = 64;

struct Run {
  const Program& program;
  const Node* nodes;  // the program's plain ones, or its traced ones
  Agent& agent;
  State& state;
  std::uint32_t* words;
  Surroundings& surroundings;
  Trace* trace;
  std::uint64_t events = 0;  // those of this tick
  const NodeInfo* failed = nullptr;
  const float* assumed = nullptr;  // while a planner looks ahead
  std::uint32_t transitions = 0;

  // It wraps, so only differences mean anything.
  std::uint32_t now() const { return static_cast<std::uint32_t>(surroundings.now); }
  std::uint32_t& kept(std::uint32_t slot) const { return words[program.word_count + slot]; }
  std::uint32_t index_of(const Node& node) const {
    return static_cast<std::uint32_t>(&node - nodes);
  }
};

inline bool is_verdict(Status status) {
  return status == Status::success || status == Status::failure;
}

inline Status tick(const Node& node, Run& run, bool starting) {
  return node.behaviour.tick(node, run, starting);
}
inline void halt(const Node& node, Run& run) {
  node.behaviour.halt(node, run);
}

inline Status fail_at(const Node& node, Run& run) {
  if (!run.failed) run.failed = &run.program.infos[run.index_of(node)];
  return Status::error;
}

// For actions that get one tick, such as a state's exit. An error in one stops the graph when the
// tick ends, since a halt has no way to pass it up.
inline void act_once(const Node& node, Run& run) {
  if (tick(node, run, true) == Status::running) halt(node, run);
}

// Writes the variable that `assignment` targets.
Status store(const Node& assignment, float value, Run& run);

float evaluate(std::uint32_t formula, const Run& run);

inline bool holds(Condition condition, const Run& run) {
  while (condition > always_holds) {
    const Check& check = run.program.checks[condition];
    const float value =
        check.is_field ? read_field(run.agent, check.source) : evaluate(check.source, run);
    condition = value >= check.low && value <= check.high ? check.inside : check.outside;
  }
  return condition == always_holds;
}

// One of a node's settings or arguments.
inline float value_of(const Node& node, std::uint32_t position, const Run& run) {
  const std::uint32_t at = node.first_value + position;
  const std::uint32_t formula = run.program.formulas[at];
  return formula == no_formula ? run.program.constants[at] : evaluate(formula, run);
}

// A count or a duration as a whole number. What is negative or not a number is zero.
inline std::uint32_t whole(float value) {
  constexpr float most = 1 << 30;
  if (value >= most) return static_cast<std::uint32_t>(most);
  return value > 0 ? static_cast<std::uint32_t>(value * 2 + 1) / 2 : 0;
}

inline bool has_come(std::uint32_t moment, const Run& run) {
  return static_cast<std::int32_t>(run.now() - moment) >= 0;
}

// A cooldown's kept word is the moment at which it ends, or zero if it has never begun.
inline void begin_cooldown(std::uint32_t slot, std::uint32_t ticks, const Run& run) {
  run.kept(slot) = run.now() + ticks;
}
inline bool has_cooled_down(std::uint32_t slot, const Run& run) {
  return run.kept(slot) == 0 || has_come(run.kept(slot), run);
}

// Halts that several kinds share.
void halt_nothing(const Node& node, Run& run);
void halt_first_child(const Node& node, Run& run);
void halt_current_child(const Node& node, Run& run);  // the one that its first word names

}  // namespace yonder::graph
