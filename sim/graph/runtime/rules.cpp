// Rule lists. Each tick is a pass from the top, which the first rule that matches ends. Whatever
// the winner displaces is halted before it acts, so that a halt cannot undo what the winner asked
// for.
#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

void halt_rule(const Node& list, std::uint32_t position, Run& run) {
  const Node& rule = list.child(position);
  if (run.words[list.word] == position) {
    run.words[list.word] = no_child;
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
  current = status == Status::running ? winner : no_child;
  if (status != Status::running) halt_rules(list, run);
  return status;
}

Status tick_rules(const Node& list, Run& run, bool starting) {
  if (starting) {
    run.words[list.word] = no_child;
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

// One pass of reservoir sampling, so that each condition and weight is read once.
std::uint32_t draw(const Node& node, std::uint32_t tried, Run& run) {
  std::uint32_t drawn = no_child;
  float total = 0;
  for (std::uint32_t at = 0; at < node.child_count; ++at) {
    const Node& option = node.child(at);
    if ((tried >> at & 1) || !holds(option.condition, run)) continue;
    const float weight = value_of(option, 1, run);
    total += weight;
    if (drawn == no_child || run.surroundings.random.unit() * total < weight) drawn = at;
  }
  return drawn;
}

Status tick_random(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  std::uint32_t& tried = run.words[node.word + 1];
  if (starting) {
    tried = 0;
  } else if (!holds(node.child(current).condition, run)) {
    halt(node.child(current), run);
    starting = true;
  }
  for (;; starting = true) {
    if (starting) current = draw(node, tried, run);
    if (current == no_child) return Status::failure;
    const Status status = tick(node.child(current), run, starting);
    if (status != Status::failure) return status;
    tried |= 1U << current;
  }
}

}  // namespace

const Behaviour behaviours::rules{tick_rules, halt_rules};
const Behaviour behaviours::random{tick_random, halt_current_child};

}  // namespace yonder::graph
