#include "sim/graph/runtime/probe.h"

#include "sim/graph/runtime/behaviours.h"
#include "sim/graph/trace.h"

namespace yonder::graph {
namespace {

// The real behaviour gets the traced node, so that the children which it finds are traced too.
Status tick_probe(const Node& node, Run& run, bool starting) {
  const std::uint32_t at = run.index_of(node);
  const Status status = run.program.nodes[at].behaviour.tick(node, run, starting);
  NodeTrace& trace = run.trace->nodes[at];
  trace.status = status;
  trace.running = status == Status::running;
  trace.tick = run.surroundings.now;
  return status;
}

void halt_probe(const Node& node, Run& run) {
  const std::uint32_t at = run.index_of(node);
  run.program.nodes[at].behaviour.halt(node, run);
  run.trace->nodes[at].running = false;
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

bool trace_condition(std::uint32_t node, const Run& run) {
  const bool value = holds(run.program.nodes[node].condition, run);
  run.trace->nodes[node].condition = value;
  run.trace->nodes[node].tick = run.surroundings.now;
  return value;
}

}  // namespace yonder::graph
