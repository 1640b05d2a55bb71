#include "sim/inspect/brains.h"

#include <utility>

#include "sim/far/mortality.h"
#include "sim/far/presence.h"
#include "sim/inspect/understudy.h"
#include "sim/state/mind.h"

namespace yonder::inspect {
namespace {

struct ReadOnlyFlags : graph::Flags {
  explicit ReadOnlyFlags(const std::vector<float>& by_slot) : values(by_slot) {}
  float read(const graph::Variable& flag) const override { return values[flag.slot]; }
  void write(const graph::Variable&, float) override { require(false, "looking writes no flag"); }
  const std::vector<float>& values;
};

// An interruption may have begun before a reload.
std::string name_of_graph(const World& world, const graph::Graph& graph) {
  for (const GraphDef& definition : world.graphs)
    if (definition.graph.program() == graph.program()) return definition.name;
  return graph.nodes().front().where.file;
}

GraphRun run_of(const World& world, const graph::Graph& graph, const graph::State& brain,
                graph::Trace trace, std::string_view prefix) {
  if (trace.nodes.size() != graph.nodes().size()) trace.nodes.clear();
  // A halt between two turns is not traced.
  for (graph::NodeTrace& node : trace.nodes) node.running &= brain.running;
  trace.interruption.clear();
  Random unused;
  graph::Explanation explanation = graph::explain(graph, brain, trace, {0, unused});
  for (std::string& path : explanation.active) path.insert(0, prefix);
  for (graph::Explanation::Plan& plan : explanation.plans) plan.path.insert(0, prefix);
  return {.name = name_of_graph(world, graph),
          .graph = graph,
          .prefix = std::string(prefix),
          .nodes = std::move(trace.nodes),
          .active = std::move(explanation.active),
          .blackboard = std::move(explanation.variables),
          .plans = std::move(explanation.plans)};
}

std::string why_idle(const Moment& now, const Body& body, const graph::Trace& trace) {
  if (!body.alive()) return "It is dead.";
  if (body.state == BodyState::evading)
    return "It has given up a fight, and its graph waits until it is home.";
  const bool rests = body.id.type() == RecordType::person &&
                     now.world.kinds[body.kind].light_routine &&
                     (trace.turns == 0 || now.tick - trace.last_turn > ticks_per_second);
  if (rests) return "Its kind has a light routine, so its graph runs only when something happens.";
  return trace.turns == 0 ? "Its graph has had no turn since the trace began." : "";
}

}  // namespace

BrainReport report_brain(const SectorState& state, RecordId who) {
  const World& world = state.now.world;
  if (who.type() == RecordType::container) return {"A container has no brain."};
  if (who.type() == RecordType::player) return {"A player has no graph."};
  const KindDef& kind = world.kinds[far::kind_of(state, who)];
  if (!kind.graph) return {"The kind '" + kind.name + "' has no graph."};
  const GraphDef& own = world.graphs[kind.graph];
  const Body* body = state.bodies.find(who);
  if (!body) {
    return {
        far::is_alive(state, who) ? "It is far from any player, so no graph runs." : "It is dead.",
        GraphRun{own.name, own.graph}};
  }
  const auto traced = state.traces.find(who);
  const graph::Trace trace = traced == state.traces.end() ? graph::Trace{} : traced->second;
  BrainReport report{.note = why_idle(state.now, *body, trace),
                     .own = run_of(world, own.graph, body->brain, trace, ""),
                     .last_turn = trace.last_turn,
                     .log = trace.log};
  if (!graph::is_interrupted(body->brain)) return report;
  const graph::Interruption& guest = body->brain.interruption.front();
  const bool has_run = guest.state.running && !trace.interruption.empty();
  report.interruption =
      run_of(world, guest.graph, guest.state, has_run ? trace.interruption.front() : graph::Trace{},
             graph::interruption_prefix);
  return report;
}

std::string intention_of(const World& world, const Body& body) {
  std::uint32_t intention = graph::intention_of(body.brain);
  if (intention == 0 && body.alive()) intention = body.routine.intention;
  const std::vector<std::string>& names = world.commons().intentions;
  return intention < names.size() ? names[intention] : "";
}

std::optional<graph::Explanation> explain_brain(const SectorState& state, RecordId who) {
  const World& world = state.now.world;
  const Body* body = state.bodies.find(who);
  if (!body || body->is_player() || !world.kinds[body->kind].graph) return std::nullopt;
  const auto traced = state.traces.find(who);
  Random unused;
  std::vector<float> blackboard = state.blackboard;
  ReadOnlyFlags flags(state.flags);
  return graph::explain(world.graphs[world.kinds[body->kind].graph].graph, body->brain,
                        traced == state.traces.end() ? graph::Trace{} : traced->second,
                        {state.now.tick, unused, blackboard, &flags});
}

bool entered_node(const SectorState& state, RecordId who, std::string_view path) {
  const World& world = state.now.world;
  const Body* body = state.bodies.find(who);
  const auto traced = state.traces.find(who);
  if (!body || traced == state.traces.end() || !world.kinds[body->kind].graph) return false;
  return graph::was_entered(world.graphs[world.kinds[body->kind].graph].graph, body->brain,
                            traced->second, path, state.now.tick);
}

std::vector<graph::Argument> shared_variables(const SectorState& state) {
  const graph::Commons& commons = state.now.world.commons();
  std::vector<graph::Argument> variables;
  for (const graph::Variable& it : commons.sector)
    variables.push_back({"sector." + it.name, commons.spell(it, state.blackboard[it.slot])});
  for (const graph::Variable& it : commons.flags)
    variables.push_back({"flag." + it.name, commons.spell(it, state.flags[it.slot])});
  return variables;
}

bool holds_for(const SectorState& state, const Body& body, const graph::Graph& condition) {
  Understudy understudy(state, body);
  graph::State fresh = condition.make_state();
  graph::Surroundings surroundings{.now = state.now.tick, .random = understudy.dice};
  return condition.tick(understudy.mind, fresh, surroundings).status == graph::Status::success;
}

}  // namespace yonder::inspect
