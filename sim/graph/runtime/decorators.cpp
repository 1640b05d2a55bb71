// The nodes that change when one child runs, or what its result means.
#include <utility>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

Status tick_child(const Node& node, Run& run, bool starting) {
  return tick(node.child(), run, starting);
}

Status tick_invert(const Node& node, Run& run, bool starting) {
  const Status status = tick_child(node, run, starting);
  if (!is_verdict(status)) return status;
  return status == Status::success ? Status::failure : Status::success;
}

Status tick_force(const Node& node, Run& run, bool starting) {
  const Status status = tick_child(node, run, starting);
  return is_verdict(status) ? node.result : status;
}

// The child starts at most once in a tick, so no loop can hold a tick up.
Status tick_repeat(const Node& node, Run& run, bool starting) {
  std::uint32_t& left = run.words[node.word];
  std::uint32_t& child_runs = run.words[node.word + 1];
  if (starting) {
    left = node.option ? 1 : whole(value_of(node, 0, run));
    child_runs = 0;
  }
  for (bool started = false; left > 0;) {
    if (started) return Status::running;
    started = !child_runs;
    const Status status = tick_child(node, run, started);
    child_runs = status == Status::running;
    if (status != node.result) return status;
    if (!node.option) --left;
  }
  return node.result;
}

void halt_repeat(const Node& node, Run& run) {
  if (run.words[node.word + 1]) halt_first_child(node, run);
}

Status tick_time_limit(const Node& node, Run& run, bool starting) {
  std::uint32_t& end = run.words[node.word];
  if (starting) end = run.now() + whole(value_of(node, 0, run));
  if (starting || !has_come(end, run)) return tick_child(node, run, starting);
  halt_first_child(node, run);
  return Status::failure;
}

Status tick_cooldown(const Node& node, Run& run, bool starting) {
  if (starting && !has_cooled_down(node.slot, run)) return Status::failure;
  const Status status = tick_child(node, run, starting);
  if (status == Status::success) begin_cooldown(node.slot, whole(value_of(node, 0, run)), run);
  return status;
}

void halt_cooldown(const Node& node, Run& run) {
  halt_first_child(node, run);
  begin_cooldown(node.slot, whole(value_of(node, 0, run)), run);
}

Status tick_once(const Node& node, Run& run, bool starting) {
  static_assert(static_cast<int>(Status::running) == 0, "a fresh word means no verdict yet");
  std::uint32_t& verdict = run.kept(node.slot);
  if (verdict) return node.result == Status::running ? static_cast<Status>(verdict) : node.result;
  const Status status = tick_child(node, run, starting);
  if (is_verdict(status)) verdict = static_cast<std::uint32_t>(status);
  return status;
}

Status tick_guard(const Node& node, Run& run, bool starting) {
  if (!starting && !node.option) return tick_child(node, run, false);
  const bool open = holds(node.condition, run);
  if (node.aborts_lower) run.kept(node.slot) = open;
  if (open) return tick_child(node, run, starting);
  if (!starting) halt_first_child(node, run);
  return node.result;
}

void halt_patient_guard(const Node& node, Run& run) {
  if (std::exchange(run.words[node.word], 0)) halt_first_child(node, run);
}

Status tick_patient_guard(const Node& node, Run& run, bool starting) {
  std::uint32_t& child_runs = run.words[node.word];
  if (starting) child_runs = 0;
  if ((!child_runs || node.option) && !holds(node.condition, run)) {
    halt_patient_guard(node, run);
    return Status::running;
  }
  return tick_child(node, run, !std::exchange(child_runs, 1));
}

Status tick_service(const Node& node, Run& run, bool starting) {
  std::uint32_t& due = run.words[node.word];
  if (starting || has_come(due, run)) {
    due = run.now() + whole(value_of(node, 0, run));
    act_once(node.child(1), run);
  }
  return tick_child(node, run, starting);
}

Status tick_after(const Node& node, Run& run, bool starting) {
  const Status status = tick_child(node, run, starting);
  if (is_verdict(status)) act_once(node.child(status == Status::success ? 1 : 2), run);
  return status;
}

void halt_after(const Node& node, Run& run) {
  halt_first_child(node, run);
  act_once(node.child(3), run);
}

// The innermost intention is the one that shows.
Status tick_intention(const Node& node, Run& run, bool starting) {
  const Status status = tick_child(node, run, starting);
  if (status == Status::running && run.state.intention == 0) run.state.intention = node.slot;
  return status;
}

void halt_intention(const Node& node, Run& run) {
  halt_first_child(node, run);
  if (run.state.intention == node.slot && node.slot != 0) run.state.intention = 0;
}

}  // namespace

void halt_first_child(const Node& node, Run& run) {
  halt(node.child(), run);
}

const Behaviour behaviours::pass{tick_child, halt_first_child};
const Behaviour behaviours::invert{tick_invert, halt_first_child};
const Behaviour behaviours::force{tick_force, halt_first_child};
const Behaviour behaviours::repeat{tick_repeat, halt_repeat};
const Behaviour behaviours::time_limit{tick_time_limit, halt_first_child};
const Behaviour behaviours::cooldown{tick_cooldown, halt_cooldown};
const Behaviour behaviours::once{tick_once, halt_first_child};
const Behaviour behaviours::guard{tick_guard, halt_first_child};
const Behaviour behaviours::patient_guard{tick_patient_guard, halt_patient_guard};
const Behaviour behaviours::service{tick_service, halt_first_child};
const Behaviour behaviours::after{tick_after, halt_after};
const Behaviour behaviours::intention{tick_intention, halt_intention};

}  // namespace yonder::graph
