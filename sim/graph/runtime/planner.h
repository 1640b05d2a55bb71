// Hierarchical task networks: a depth-first search through ordered methods, with backtracking.
//
// The planner never touches the agent. The compiler has found everything that the domain's effects
// change, and has made its conditions read those things from an array of assumptions, so looking
// ahead is copying that array.
//
// A plan node's `slot` is its Domain, its `condition` forces a new plan, and it has a child for
// each task. A compound task's children are its methods, each with a condition. Any other task has
// a condition and the children below. An effect is an `assign` whose `word` is its assumption.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/graph/runtime/run.h"

namespace yonder::graph {

constexpr std::uint32_t max_assumptions = 32;
constexpr std::uint32_t max_plan_length = 256;
constexpr std::uint32_t max_plan_budget = 10'000;
constexpr std::uint32_t max_plan_depth = 512;

namespace task_child {
constexpr std::uint32_t action = 0;
constexpr std::uint32_t lasting_condition = 1;
constexpr std::uint32_t effects = 2;
}  // namespace task_child

namespace plan_word {
constexpr std::uint32_t length = 0;  // zero while there is no plan
constexpr std::uint32_t cursor = 1;
constexpr std::uint32_t acting = 2;  // whether the step at the cursor is running
constexpr std::uint32_t failures = 3;
constexpr std::uint32_t entries = 4;
}  // namespace plan_word

// A step to run, or the condition of a method, which must still hold when the plan gets there.
struct PlanEntry {
  std::uint32_t task = 0;
  std::optional<std::uint32_t> method;

  std::uint32_t pack() const { return task | (method ? *method + 1 : 0) << 16; }
  static PlanEntry unpack(std::uint32_t word) {
    if (word >> 16 == 0) return {word};
    return {word & 0xFFFF, (word >> 16) - 1};
  }
};

// For one use, from the world as it is now.
class Planner {
 public:
  Planner(const Node& plan, Run& run);
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  // The entries last as long as the planner.
  std::optional<std::span<const std::uint32_t>> search();
  bool is_over_budget() const { return steps_ > domain_.budget; }
  // Whether these entries would still work. When the first has begun, only its lasting condition
  // counts.
  bool is_sound(std::span<const std::uint32_t> entries, bool begun);
  // Writes a finished step's effects on variables. Those on facts were only predictions.
  Status apply_effects(const Node& step);

 private:
  using Assumptions = std::array<float, max_assumptions>;
  // What is left to do: these tasks, and then what was left of the method above.
  struct Agenda {
    std::span<const std::uint32_t> tasks;
    const Agenda* then = nullptr;
  };

  bool solve(Agenda agenda, std::uint32_t depth);
  bool try_methods(std::uint32_t task, const Agenda& rest, std::uint32_t depth);
  bool foresee(std::uint32_t task, std::uint32_t depth);
  bool foresee_lanes(const Domain::Task& task, std::uint32_t depth);
  void foresee_effects(const Node& step);
  bool record(PlanEntry entry);

  const Node& plan_;
  const Domain& domain_;
  Run& run_;
  Assumptions assumed_{};
  std::array<std::uint32_t, max_plan_length> entries_;
  std::uint32_t length_ = 0;
  std::uint32_t steps_ = 0;
  bool in_lane_ = false;  // a lane makes its own plan when it starts, so nothing is recorded
};

}  // namespace yonder::graph
