#include "sim/graph/runtime/interruption.h"

#include <utility>

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/trace.h"

namespace yonder::graph {
namespace {

Interruption* guest_at(std::uint32_t seat, const Run& run) {
  if (!is_interrupted(run.state)) return nullptr;
  Interruption& guest = run.state.interruption.front();
  return guest.seat == seat ? &guest : nullptr;
}

void halt_own_child(const Node& node, Run& run) {
  if (run.words[node.word] != no_child) halt_current_child(node, run);
  run.words[node.word] = no_child;
}

Status tick_interruptible(const Node& node, Run& run, bool starting) {
  std::uint32_t& current = run.words[node.word];
  if (starting) current = no_child;

  const std::uint32_t seat = run.index_of(node) + 1;
  if (Interruption* newcomer = guest_at(no_seat, run)) newcomer->seat = seat;
  if (Interruption* guest = guest_at(seat, run)) {
    halt_own_child(node, run);
    if (const Status status = tick_guest(*guest, run); !is_verdict(status)) return status;
  }

  std::uint32_t handler = 1;
  while (handler < node.child_count && !holds(node.child(handler).condition, run)) ++handler;
  const bool signalled = handler < node.child_count;
  if (signalled) {
    halt_own_child(node, run);
    current = handler;
  }
  if (current != no_child && current != 0) {
    if (const Status status = tick(node.child(current), run, signalled); !is_verdict(status))
      return status;
    current = no_child;
  }
  const bool returning = current == no_child;
  current = 0;
  return tick(node.child(), run, returning);
}

void halt_interruptible(const Node& node, Run& run) {
  halt_own_child(node, run);
  if (Interruption* guest = guest_at(run.index_of(node) + 1, run))
    halt_guest(*guest, run.agent, run.surroundings);
}

}  // namespace

const Behaviour behaviours::interruptible{tick_interruptible, halt_interruptible};

Status tick_guest(Interruption& guest, Run& run) {
  Trace* trace = nullptr;
  if (run.trace) {
    if (!guest.state.running) run.trace->interruption.clear();
    run.trace->interruption.resize(1);
    trace = &run.trace->interruption.front();
  }
  const Outcome outcome = guest.graph.tick(run.agent, guest.state, run.surroundings, trace);
  if (trace) {
    for (TraceStep& step : std::exchange(trace->log, {})) {
      step.path.insert(0, interruption_prefix);
      run.trace->log.push_back(std::move(step));
    }
  }
  if (outcome.status != Status::running) guest.ended = outcome.status;
  if (!run.failed) run.failed = outcome.failed;
  return outcome.status;
}

void halt_guest(Interruption& guest, Agent& agent, Surroundings& surroundings) {
  if (guest.ended) return;
  guest.graph.halt(agent, guest.state, surroundings);
  guest.ended = Status::failure;
}

}  // namespace yonder::graph
