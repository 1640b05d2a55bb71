// State machines. A state that finds a transition only notes it in the word of the machine that it
// moves, which may lie several levels up. That machine then halts its state, so exits run from the
// inside out, and nothing between the two needs to know about transitions.
#include <utility>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/runtime/run.h"

namespace yonder::graph {
namespace {

bool note_transition(const Node& state, Run& run) {
  for (const Node& transition : state.children().subspan(state_child::transitions)) {
    if (!holds(transition.condition, run)) continue;
    if (run.program.routes[transition.slot].stays) return false;
    std::uint32_t& taken = run.words[transition.word + machine_word::taken];
    if (taken == 0) taken = run.index_of(transition);
    return true;
  }
  return false;
}

void halt_state(const Node& state, Run& run) {
  if (run.words[state.word + machine_word::action] == action_running)
    halt(state.child(state_child::action), run);
  act_once(state.child(state_child::exit), run);
}

Status tick_state(const Node& state, Run& run, bool starting) {
  std::uint32_t* words = &run.words[state.word];
  std::uint32_t& phase = words[machine_word::action];
  if (starting) {
    words[machine_word::entered_at] = run.now();
    phase = action_idle;
    act_once(state.child(state_child::enter), run);
  }
  if (note_transition(state, run)) return Status::running;

  const Status status = tick(state.child(state_child::action), run, phase != action_running);
  phase = action_running;
  if (status == Status::running) return status;
  phase = status == Status::success ? action_succeeded : action_failed;
  const bool goes_on =
      status != Status::error && (words[machine_word::taken] != 0 || note_transition(state, run) ||
                                  state.result == Status::running);
  phase = action_idle;
  if (goes_on) return Status::running;
  halt_state(state, run);
  return status == Status::error ? status : state.result;
}

void choose_state(const Node& machine, Run& run) {
  const std::uint32_t asked = std::exchange(run.kept(machine.slot), 0);
  run.words[machine.word + machine_word::current] =
      asked ? asked - 1 : whole(value_of(machine, 0, run));
  run.words[machine.word + machine_word::taken] = 0;
}

const Node* noted_transition(const Node& machine, const Run& run) {
  const std::uint32_t taken = run.words[machine.word + machine_word::taken];
  return taken ? &run.nodes[taken] : nullptr;
}

void make_transition(const Node& machine, const Node& transition, Run& run) {
  halt_current_child(machine, run);
  act_once(transition, run);
  for (const Route::Entry& entry : run.program.routes[transition.slot].entries)
    run.kept(entry.machine_slot) = entry.state + 1;
  choose_state(machine, run);
}

// Transitions follow each other within a tick until one would enter a state for the second time.
// That one waits for the next tick.
Status tick_machine(const Node& machine, Run& run, bool starting) {
  const std::uint32_t& current = run.words[machine.word + machine_word::current];
  if (starting) {
    choose_state(machine, run);
  } else if (const Node* waiting = noted_transition(machine, run)) {
    make_transition(machine, *waiting, run);
    starting = true;
  }
  const std::uint64_t events = run.events;
  Status status = Status::running;
  for (std::uint64_t entered = 0;; starting = true) {
    if (starting) entered |= std::uint64_t{1} << current;
    status = tick(machine.child(current), run, starting);
    const Node* transition = noted_transition(machine, run);
    if (status != Status::running || !transition) break;
    const Route& route = run.program.routes[transition->slot];
    if (entered >> route.entries.front().state & 1) break;
    if (++run.transitions > max_transitions_per_tick) break;
    if (route.uses_event) run.events = 0;
    make_transition(machine, *transition, run);
  }
  run.events = events;
  return status;
}

void halt_machine(const Node& machine, Run& run) {
  halt_current_child(machine, run);
  if (machine.option) run.kept(machine.slot) = run.words[machine.word + machine_word::current] + 1;
}

}  // namespace

const Behaviour behaviours::machine{tick_machine, halt_machine};
const Behaviour behaviours::state{tick_state, halt_state};

}  // namespace yonder::graph
