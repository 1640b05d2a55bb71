// One tick of one agent: all that a node can reach while it runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "sim/core/random.h"
#include "sim/core/time.h"
#include "sim/graph/runtime/program.h"

namespace yonder::graph {

struct Run {
  const Program& program;
  Agent& agent;
  std::uint32_t* words;
  Random& random;
  std::uint32_t now;  // wraps, so only differences mean anything
  const Node* failed = nullptr;
};

inline Status tick(const Node& node, Run& run, bool starting) {
  return node.behaviour.tick(node, run, starting);
}
inline void halt(const Node& node, Run& run) {
  node.behaviour.halt(node, run);
}

inline Status fail_at(const Node& node, Run& run) {
  run.failed = &node;
  return Status::error;
}

inline float read_field(const Agent& agent, std::uint32_t offset) {
  float value = 0;
  std::memcpy(&value, reinterpret_cast<const std::byte*>(&agent) + offset, sizeof value);
  return value;
}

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
  return static_cast<std::int32_t>(run.now - moment) >= 0;
}

}  // namespace yonder::graph
