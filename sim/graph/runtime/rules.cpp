// Rule lists. Each tick is a pass from the top, which the first rule that matches ends. Whatever
// the winner displaces is halted before it acts, so that a halt cannot undo what the winner asked
// for.
#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

constexpr std::uint32_t no_rule = UINT32_MAX;

void halt_rule(const Node& list, std::uint32_t position, Run& run) {
  const Node& rule = list.child(position);
  if (run.words[list.word] == position) {
    run.words[list.word] = no_rule;
    halt(rule, run);
  } else if (rule.option && run.words[rule.word]) {
    run.words[rule.word] = 0;
    halt(rule, run);
  }
}

void halt_rules_from(const Node& list, std::uint32_t first, Run& run) {
  for (std::uint32_t at = first; at < list.child_count; ++at) halt_rule(list, at, run);
}

void halt_rules(const Node& list, Run& run) {
  halt_rules_from(list, 0, run);
}

Status tick_winner(const Node& list, std::uint32_t winner, Run& run) {
  halt_rules_from(list, winner + 1, run);
  std::uint32_t& current = run.words[list.word];
  const Status status = tick(list.child(winner), run, current != winner);
  current = status == Status::running ? winner : no_rule;
  if (status != Status::running) halt_rules(list, run);
  return status;
}

Status tick_rules(const Node& list, Run& run, bool starting) {
  if (starting) {
    run.words[list.word] = no_rule;
    for (const Node& rule : list.children())
      if (rule.option) run.words[rule.word] = 0;
  }
  Status result = Status::failure;
  for (std::uint32_t at = 0; at < list.child_count; ++at) {
    const Node& rule = list.child(at);
    if (!holds(rule.condition, run)) {
      halt_rule(list, at, run);
      continue;
    }
    if (!rule.option) return tick_winner(list, at, run);
    const Status status = tick(rule, run, !run.words[rule.word]);
    run.words[rule.word] = status == Status::running;
    if (status == Status::running) result = status;
    if (status == Status::error) {
      halt_rules(list, run);
      return status;
    }
  }
  return result;
}

Status tick_child(const Node& node, Run& run, bool starting) {
  return tick(node.child(), run, starting);
}

void halt_child(const Node& node, Run& run) {
  halt(node.child(), run);
}

}  // namespace

const Behaviour behaviours::rules{tick_rules, halt_rules};
const Behaviour behaviours::pass{tick_child, halt_child};

}  // namespace yonder::graph
