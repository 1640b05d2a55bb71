#include "sim/graph/trace.h"

#include <fmt/core.h>

#include <bit>

#include "sim/graph/runtime/planner.h"
#include "sim/graph/runtime/program.h"

namespace yonder::graph {
namespace {

struct Subject {
  const Program& program;
  const State& state;
  const Trace& trace;
  std::string prefix;
};

Explanation::Plan explain_plan(const Subject& subject, std::uint32_t at) {
  const Node& node = subject.program.nodes[at];
  const std::string& path = subject.program.infos[at].path;
  const std::uint32_t* words = &subject.state.words[node.word];
  Explanation::Plan plan{subject.prefix + path};
  for (std::uint32_t step = 0; step < words[plan_word::length]; ++step) {
    const PlanEntry entry = PlanEntry::unpack(words[plan_word::entries + step]);
    if (entry.method) continue;
    const std::string& task = subject.program.infos[at + node.first_child + entry.task].path;
    plan.steps.push_back({task.substr(path.size() + 1), step < words[plan_word::cursor]});
  }
  return plan;
}

// Says whether the node is running.
bool explain_node(const Subject& subject, std::uint32_t at, Explanation& out) {
  const NodeInfo& info = subject.program.infos[at];
  const NodeTrace& trace = subject.trace.nodes[at];
  if (info.kind.empty()) return false;
  if (trace.status || trace.condition || trace.score)
    out.nodes.push_back({subject.prefix + info.path, trace});
  if (trace.running && info.kind == "plan") out.plans.push_back(explain_plan(subject, at));
  const Node& node = subject.program.nodes[at];
  bool child_runs = false;
  for (std::uint32_t child = 0; child < node.child_count; ++child)
    child_runs |= explain_node(subject, at + node.first_child + child, out);
  if (trace.running && !child_runs) out.active.push_back(subject.prefix + info.path);
  return trace.running;
}

void explain_graph(const Subject& subject, Explanation& out) {
  const Program& program = subject.program;
  if (subject.trace.nodes.size() == program.nodes.size()) explain_node(subject, 0, out);
  for (const Variable& variable : program.blackboard) {
    const auto value =
        std::bit_cast<float>(subject.state.words[program.word_count + variable.slot]);
    out.variables.push_back(
        {subject.prefix + variable.name, program.commons->spell(variable, value)});
  }
}

std::string describe(const NodeTrace& trace) {
  std::string text;
  if (trace.status) {
    const bool halted = trace.status == Status::running && !trace.running;
    text += halted ? " halted" : " " + to_string(*trace.status);
  }
  if (trace.condition) text += *trace.condition ? " [true]" : " [false]";
  if (trace.score) text += fmt::format(" [score {:g}]", *trace.score);
  return fmt::format("{} at tick {}", text, trace.tick);
}

}  // namespace

Explanation explain(const Graph& graph, const State& state, const Trace& trace,
                    const Surroundings& surroundings) {
  Explanation out;
  if (!graph.program()) return out;
  explain_graph({*graph.program(), state, trace, ""}, out);
  if (is_interrupted(state) && !trace.interruption.empty()) {
    const Interruption& guest = state.interruption.front();
    explain_graph({*guest.graph.program(), guest.state, trace.interruption.front(),
                   std::string(interruption_prefix)},
                  out);
  }
  const Commons& commons = graph.commons();
  for (const Variable& variable : commons.sector)
    if (variable.slot < surroundings.sector.size())
      out.variables.push_back(
          {"sector." + variable.name, commons.spell(variable, surroundings.sector[variable.slot])});
  if (surroundings.flags)
    for (const Variable& flag : commons.flags)
      out.variables.push_back(
          {"flag." + flag.name, commons.spell(flag, surroundings.flags->read(flag))});
  if (const std::uint32_t intention = intention_of(state); intention < commons.intentions.size())
    out.intention = commons.intentions[intention];
  return out;
}

bool was_entered(const Graph& graph, const State& state, const Trace& trace, std::string_view path,
                 Tick tick) {
  if (trace.last_turn != tick || trace.nodes.size() != graph.nodes().size()) return false;
  for (std::size_t at = 0; at < trace.nodes.size(); ++at)
    if (trace.nodes[at].entered_at == tick && graph.nodes()[at].path == path) return true;
  if (!path.starts_with(interruption_prefix) || state.interruption.empty() ||
      trace.interruption.empty())
    return false;
  const Interruption& guest = state.interruption.front();
  return was_entered(guest.graph, guest.state, trace.interruption.front(),
                     path.substr(interruption_prefix.size()), tick);
}

std::string to_string(const Explanation& explanation) {
  std::string text;
  for (const std::string& path : explanation.active) text += fmt::format("active: {}\n", path);
  if (!explanation.intention.empty()) text += fmt::format("intention: {}\n", explanation.intention);
  for (const Explanation::Plan& plan : explanation.plans) {
    text += fmt::format("plan at {}:", plan.path);
    for (const Explanation::Step& step : plan.steps)
      text += fmt::format(" {}{}", step.task, step.done ? " (done)" : "");
    text += '\n';
  }
  for (const auto& [name, value] : explanation.variables)
    text += fmt::format("{} = {}\n", name, value);
  for (const auto& [path, trace] : explanation.nodes)
    text += fmt::format("  {}:{}\n", path, describe(trace));
  return text;
}

std::string to_string(Status status) {
  switch (status) {
    case Status::running: return "running";
    case Status::success: return "success";
    case Status::failure: return "failure";
    case Status::error: break;
  }
  return "error";
}

}  // namespace yonder::graph
