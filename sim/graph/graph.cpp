#include "sim/graph/graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/core/text.h"
#include "sim/graph/runtime/interruption.h"
#include "sim/graph/runtime/probe.h"
#include "sim/graph/runtime/run.h"
#include "sim/graph/trace.h"

namespace yonder::graph {
namespace {

Run begin_run(const Program& program, Agent& agent, State& state, Surroundings& surroundings) {
  require(state.words.size() == program.word_count + program.kept_count,
          "a state belongs to its graph");
  return {program, program.nodes.data(), agent, state, state.words.data(), surroundings, nullptr};
}

Status tick_root(Run& run) {
  const Status status = tick(*run.nodes, run, !run.state.running);
  run.state.running = status == Status::running;
  return status;
}

void halt_root(Run& run) {
  if (std::exchange(run.state.running, false)) halt(*run.nodes, run);
}

Status tick_with_interruption(Run& run) {
  Interruption& guest = run.state.interruption.front();
  if (guest.seat == no_seat && !run.program.has_interruptible) guest.seat = whole_graph;
  if (guest.seat == whole_graph) {
    halt_root(run);
    const Status status = tick_guest(guest, run);
    if (status == Status::running || status == Status::error) return status;
  }
  const Status status = tick_root(run);
  if (guest.seat == no_seat) guest.seat = whole_graph;
  return status;
}

// All that the usual tick has no need of: a trace, and an interruption.
[[gnu::noinline]] Outcome tick_in_full(Run& run) {
  if (run.trace) begin_traced_turn(run);
  if (!is_interrupted(run.state)) {
    run.state.interruption.clear();
    return {tick_root(run)};
  }
  const Status status = tick_with_interruption(run);
  return {status, run.state.interruption.front().ended};
}

[[gnu::noinline]] Outcome stop_after_error(Run& run) {
  halt_root(run);
  Outcome outcome{.status = Status::error, .failed = run.failed};
  if (!run.state.interruption.empty()) {
    Interruption& guest = run.state.interruption.front();
    halt_guest(guest, run.agent, run.surroundings);
    outcome.interruption = guest.ended;
  }
  return outcome;
}

}  // namespace

State Graph::make_state() const {
  if (!program_) return {};
  State state{std::vector<std::uint32_t>(program_->word_count + program_->kept_count)};
  for (const Variable& variable : program_->blackboard)
    state.words[program_->word_count + variable.slot] =
        std::bit_cast<std::uint32_t>(variable.initial);
  return state;
}

Outcome Graph::tick(Agent& agent, State& state, Surroundings& surroundings, Trace* trace) const {
  if (!program_) return {};
  Run run = begin_run(*program_, agent, state, surroundings);
  run.trace = trace;
  run.events = std::exchange(state.events, 0);
  state.intention = 0;
  if (trace || !state.interruption.empty()) [[unlikely]] {
    Outcome outcome = tick_in_full(run);
    if (run.failed) outcome = stop_after_error(run);
    if (trace) trim_log(*trace);
    return outcome;
  }
  const Status status = tick_root(run);
  return run.failed ? stop_after_error(run) : Outcome{status};
}

void Graph::halt(Agent& agent, State& state, Surroundings& surroundings) const {
  if (!program_) return;
  end_interruption(agent, state, surroundings);
  Run run = begin_run(*program_, agent, state, surroundings);
  halt_root(run);
  state.events = 0;
}

bool Graph::send(State& state, Ref<Event> event) const {
  if (!program_ || !commons().events.has(event)) return false;
  const auto bit = std::ranges::find(program_->events, event.index);
  bool listens = bit != program_->events.end();
  if (listens) state.events |= std::uint64_t{1} << (bit - program_->events.begin());
  if (is_interrupted(state)) {
    // By name, since the guest may come from another generation of the content.
    Interruption& guest = state.interruption.front();
    listens |= guest.graph.send(guest.state, commons().events[event].name);
  }
  return listens;
}

bool Graph::send(State& state, std::string_view event) const {
  return send(state, commons().events.find(event));
}

Objection Graph::interrupt(Agent& agent, State& state, Surroundings& surroundings,
                           const Graph& guest, std::span<const Argument> arguments) const {
  if (!program_ || !guest.program_) return "the graph has errors";
  Interruption next{guest, guest.make_state()};
  for (const Argument& argument : arguments)
    if (Objection objection = guest.set(next.state, argument)) return objection;
  for (const Variable& variable : guest.blackboard())
    if (variable.required &&
        std::ranges::find(arguments, variable.name, &Argument::name) == arguments.end())
      return fmt::format("the graph needs '{}', which is {}", variable.name,
                         describe(variable.type));
  if (is_interrupted(state)) next.seat = state.interruption.front().seat;
  end_interruption(agent, state, surroundings);
  state.interruption.push_back(std::move(next));
  return std::nullopt;
}

Objection Graph::set(State& state, const Argument& variable) const {
  const auto found = std::ranges::find(blackboard(), variable.name, &Variable::name);
  if (found == blackboard().end()) {
    std::vector<std::string> names;
    for (const Variable& known : blackboard()) names.push_back(known.name);
    return fmt::format("the graph has no variable '{}'{}", variable.name,
                       suggestion(variable.name, names));
  }
  const std::optional<float> value = commons().parse(*found, variable.value);
  if (!value)
    return fmt::format("'{}' must be {}, not '{}'", variable.name, describe(found->type),
                       variable.value);
  state.words.at(program_->word_count + found->slot) = std::bit_cast<std::uint32_t>(*value);
  return std::nullopt;
}

const Commons& Graph::commons() const {
  static const Commons none;
  return program_ ? *program_->commons : none;
}

std::span<const Variable> Graph::blackboard() const {
  return program_ ? program_->blackboard : std::span<const Variable>{};
}

std::span<const NodeInfo> Graph::nodes() const {
  return program_ ? program_->infos : std::span<const NodeInfo>{};
}

std::string Graph::path_of(std::uint32_t node) const {
  return node < nodes().size() ? nodes()[node].path : "";
}

bool is_interrupted(const State& state) {
  return !state.interruption.empty() && !state.interruption.front().ended;
}

void end_interruption(Agent& agent, State& state, Surroundings& surroundings) {
  for (Interruption& guest : state.interruption) halt_guest(guest, agent, surroundings);
  state.interruption.clear();
}

std::uint32_t intention_of(const State& state) {
  const std::uint32_t guests =
      is_interrupted(state) ? state.interruption.front().state.intention : 0;
  return guests ? guests : state.intention;
}

std::uint64_t hash_state(const State& state) {
  std::uint64_t hash = hash_of(state.events, state.intention, state.running);
  for (const std::uint32_t word : state.words) hash = hash_of(hash, word);
  if (is_interrupted(state)) {
    const Interruption& guest = state.interruption.front();
    hash =
        hash_of(hash, guest.graph.nodes().front().where.file, guest.seat, hash_state(guest.state));
  }
  return hash;
}

}  // namespace yonder::graph
