#include "sim/graph/runtime/probe.h"

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/trace.h"

namespace yonder::graph {
namespace {

void log_step(const Run& run, std::uint32_t node, std::optional<Status> status,
              std::size_t position) {
  const NodeInfo& info = run.program.infos[node];
  if (info.kind.empty()) return;
  std::vector<TraceStep>& log = run.trace->log;
  log.insert(log.begin() + static_cast<std::ptrdiff_t>(position),
             {run.surroundings.now, info.path, status});
}

// The real behaviour gets the traced node, so that the children which it finds are traced too.
Status tick_probe(const Node& node, Run& run, bool starting) {
  const std::uint32_t at = run.index_of(node);
  const std::size_t before_children = run.trace->log.size();
  const Status status = run.program.nodes[at].behaviour.tick(node, run, starting);
  NodeTrace& trace = run.trace->nodes[at];
  const bool repeats = starting && trace.at_once && trace.status == status &&
                       trace.turn + 1 >= run.trace->turns &&
                       run.trace->log.size() == before_children;
  if (starting && !repeats) log_step(run, at, Status::running, before_children);
  if (status != Status::running && !repeats) log_step(run, at, status, run.trace->log.size());
  if (starting) trace.entered_at = run.surroundings.now;
  trace.turn = run.trace->turns;
  trace.at_once = starting && status != Status::running;
  trace.status = status;
  trace.running = status == Status::running;
  trace.tick = run.surroundings.now;
  return status;
}

void halt_probe(const Node& node, Run& run) {
  const std::uint32_t at = run.index_of(node);
  run.program.nodes[at].behaviour.halt(node, run);
  run.trace->nodes[at].running = false;
  log_step(run, at, std::nullopt, run.trace->log.size());
}

}  // namespace

const Behaviour behaviours::probe{tick_probe, halt_probe};

void add_probes(Program& program) {
  program.traced_nodes = program.nodes;
  for (std::uint32_t at = 0; at < program.nodes.size(); ++at) {
    Node& node = program.traced_nodes[at];
    node.behaviour = behaviours::probe;
    node.gate = always_holds;
    node.behind_gate = 0;
    if (node.condition == always_holds) continue;
    node.condition = static_cast<Condition>(program.checks.size());
    program.checks.push_back({1, 1, static_cast<std::uint32_t>(program.terms.size())});
    program.terms.push_back({.op = Op::traced_condition, .last = true, .index = at});
  }
}

void begin_traced_turn(Run& run) {
  Trace& trace = *run.trace;
  trace.nodes.resize(run.program.nodes.size());
  ++trace.turns;
  trace.last_turn = run.surroundings.now;
  run.nodes = run.program.traced_nodes.data();
  // A halt from outside a tick goes unrecorded.
  if (!run.state.running)
    for (NodeTrace& node : trace.nodes) node.running = false;
}

void trim_log(Trace& trace) {
  if (trace.log.size() > max_trace_steps)
    trace.log.erase(trace.log.begin(),
                    trace.log.end() - static_cast<std::ptrdiff_t>(max_trace_steps));
}

bool trace_condition(std::uint32_t node, const Run& run) {
  const bool value = holds(run.program.nodes[node].condition, run);
  run.trace->nodes[node].condition = value;
  run.trace->nodes[node].tick = run.surroundings.now;
  return value;
}

}  // namespace yonder::graph
