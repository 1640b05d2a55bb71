// The nodes that run their children one at a time.
#include <utility>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

// A sequence goes on after a success, and a selector after a failure.
inline Status run_from(std::uint32_t& current, Status goes_on, const Node& node, Run& run,
                       bool starting) {
  for (; current < node.child_count; ++current) {
    const Status status = tick(node.child(current), run, starting);
    if (status != goes_on) return status;
    starting = true;
  }
  return goes_on;
}

template <Status goes_on>
Status tick_resuming(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  current = starting ? 0 : current;
  return run_from(current, goes_on, node, run, starting);
}

// A guard aborts when its condition turns true, and not for as long as it stays so. Otherwise a
// guarded branch that fails would restart the lower one at every tick.
Status tick_watchful_selector(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  current = starting ? 0 : current;
  for (std::uint32_t at = 0; at < current; ++at) {
    const Node& guard = node.child(at);
    if (!guard.aborts_lower) continue;
    const bool open = holds(guard.condition, run);
    if (std::exchange(run.kept(guard.slot), open) || !open) continue;
    halt(node.child(current), run);
    current = at;
    starting = true;
  }
  return run_from(current, Status::failure, node, run, starting);
}

Status tick_memory_sequence(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.kept(node.slot);
  const Status status = run_from(current, Status::success, node, run, starting);
  if (status == Status::success) current = 0;
  return status;
}

void halt_memory_sequence(const Node& node, Run& run) {
  halt(node.child(run.kept(node.slot)), run);
}

// Only its tick shows whether an earlier child displaces the running one, so the halt comes second.
template <Status goes_on>
Status tick_active(const Node& node, Run& run, bool starting) {
  const std::uint32_t was_running = starting ? no_child : run.words[node.word];
  const Node* child = &node.child();
  for (std::uint32_t at = 0; at < node.child_count; ++at, ++child) {
    Status status = Status::failure;
    if (holds(child->gate, run))
      status = tick(child[child->behind_gate], run, at != was_running);
    else if (at == was_running)
      halt(child[child->behind_gate], run);
    if (status == goes_on) continue;
    if (was_running != no_child && was_running > at) halt(node.child(was_running), run);
    run.words[node.word] = at;
    return status;
  }
  return goes_on;
}

void halt_last_child(const Node& node, Run& run) {
  halt(node.children().back(), run);
}

Status tick_gated_sequence(const Node& node, Run& run, bool starting) {
  for (const Node& condition : node.children().first(node.child_count - 1)) {
    if (tick(condition, run, true) == Status::success) continue;
    if (!starting) halt_last_child(node, run);
    return Status::failure;
  }
  return tick(node.children().back(), run, starting);
}

Status tick_branch(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  current = starting ? 0 : current;
  if (current == 0) {
    const Status test = tick(node.child(), run, starting);
    if (!is_verdict(test)) return test;
    current = test == Status::success ? 1 : 2;
    starting = true;
  }
  return tick(node.child(current), run, starting);
}

void halt_active_branch(const Node& node, Run& run) {
  if (run.words[node.word + 1]) halt(node.child(), run);
  if (run.words[node.word] != 0) halt_current_child(node, run);
}

Status tick_active_branch(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  std::uint32_t& testing = run.words[node.word + 1];
  if (starting) current = testing = 0;
  const Status test = tick(node.child(), run, !testing);
  testing = test == Status::running;
  if (testing) return test;
  if (test == Status::error) {
    halt_active_branch(node, run);
    return test;
  }
  const std::uint32_t chosen = test == Status::success ? 1 : 2;
  if (current != chosen) halt_active_branch(node, run);
  const bool switching = std::exchange(current, chosen) != chosen;
  return tick(node.child(chosen), run, switching);
}

}  // namespace

void halt_current_child(const Node& node, Run& run) {
  halt(node.child(run.words[node.word]), run);
}

const Behaviour behaviours::sequence{tick_resuming<Status::success>, halt_current_child};
const Behaviour behaviours::selector{tick_resuming<Status::failure>, halt_current_child};
const Behaviour behaviours::watchful_selector{tick_watchful_selector, halt_current_child};
const Behaviour behaviours::active_sequence{tick_active<Status::success>, halt_current_child};
const Behaviour behaviours::active_selector{tick_active<Status::failure>, halt_current_child};
const Behaviour behaviours::gated_sequence{tick_gated_sequence, halt_last_child};
const Behaviour behaviours::memory_sequence{tick_memory_sequence, halt_memory_sequence};
const Behaviour behaviours::branch{tick_branch, halt_current_child};
const Behaviour behaviours::active_branch{tick_active_branch, halt_active_branch};

}  // namespace yonder::graph
