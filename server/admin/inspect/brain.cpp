#include "server/admin/inspect/brain.h"

#include <algorithm>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/tracing.h"
#include "server/admin/inspect/wire.h"
#include "sim/graph/diagram.h"

namespace yonder::admin::inspection {
namespace {

// None is a halt.
v1::NodeStatus status_of(std::optional<graph::Status> status) {
  static_assert(static_cast<int>(graph::Status::error) + 1 == v1::NODE_STATUS_ERROR);
  return status ? static_cast<v1::NodeStatus>(static_cast<int>(*status) + 1)
                : v1::NODE_STATUS_HALTED;
}

void add_diagram(v1::GraphDiagram& out, const std::string& name, const graph::Graph& graph) {
  out.set_name(name);
  for (const graph::DrawnNode& drawn : graph::draw(graph)) {
    v1::GraphNode& node = *out.add_nodes();
    node.set_id(drawn.id);
    node.set_path(drawn.info.path);
    node.set_kind(drawn.info.kind);
    node.set_label(drawn.label);
    node.set_part(drawn.part);
    fill(*node.mutable_settings(), drawn.settings);
    node.mutable_children()->Add(drawn.children.begin(), drawn.children.end());
    node.mutable_subgraphs()->Add(drawn.subgraphs.begin(), drawn.subgraphs.end());
    node.mutable_leads_to()->Add(drawn.leads_to.begin(), drawn.leads_to.end());
    node.set_initial(drawn.initial);
    node.set_any_state(drawn.any_state);
    node.set_file(fit_to_send(drawn.info.where.file));
    node.set_line(drawn.info.where.line);
  }
  for (const graph::Variable& variable : graph.blackboard())
    fill(*out.mutable_blackboard(),
         {{variable.name, graph.commons().spell(variable, variable.initial)}});
}

void add_nodes(v1::GraphRun& out, const inspect::GraphRun& run) {
  for (std::uint32_t id = 0; id < run.nodes.size(); ++id) {
    const graph::NodeTrace& trace = run.nodes[id];
    const graph::NodeInfo& info = run.graph.nodes()[id];
    if (info.kind.empty() || !(trace.status || trace.condition || trace.score)) continue;
    v1::NodeRun& node = *out.add_nodes();
    node.set_id(id);
    node.set_path(run.prefix + info.path);
    const bool halted = trace.status == graph::Status::running && !trace.running;
    if (trace.status) node.set_status(status_of(halted ? std::nullopt : trace.status));
    node.set_tick(trace.tick);
    if (trace.condition) node.set_condition(*trace.condition);
    if (trace.score) node.set_score(*trace.score);
  }
}

}  // namespace

const Body& chooser(Visit& visit, std::uint64_t entity_id) {
  const SectorState& state = visit.sector().state();
  const RecordId id = entity_in(state, entity_id);
  const inspect::BrainReport report = inspect::report_brain(state, id);
  const Body* body = state.bodies.find(id);
  if (!report.own || !body || !body->alive()) throw cannot(report.note);
  visit.lookout<Tracing>().keep(visit, id);
  return *body;
}

void add_run(v1::GraphRun& out, const inspect::GraphRun& run, bool with_diagram) {
  using Step = graph::Explanation::Step;
  out.set_graph(run.name);
  if (with_diagram) add_diagram(*out.mutable_diagram(), run.name, run.graph);
  out.mutable_active()->Add(run.active.begin(), run.active.end());
  add_nodes(out, run);
  fill(*out.mutable_blackboard(), run.blackboard);
  for (const graph::Explanation::Plan& plan : run.plans) {
    v1::PlanRun& added = *out.add_plans();
    added.set_path(plan.path);
    for (const Step& step : plan.steps) added.add_tasks(step.task);
    added.set_done(static_cast<std::int32_t>(std::ranges::count_if(plan.steps, &Step::done)));
  }
}

void add_steps(google::protobuf::RepeatedPtrField<v1::BrainStep>& out,
               const std::vector<graph::TraceStep>& log) {
  for (const graph::TraceStep& step : log) {
    v1::BrainStep& added = *out.Add();
    added.set_tick(step.tick);
    added.set_path(step.path);
    added.set_status(status_of(step.status));
  }
}

v1::DescribeGraphResponse describe_graph(const Office& office,
                                         const v1::DescribeGraphRequest& request) {
  const Content content = office.world.content();
  const Catalog<GraphDef>& graphs = content.world->graphs;
  const GraphDef& graph = graphs[required_ref("graph", request.graph(), graphs)];
  v1::DescribeGraphResponse out;
  add_diagram(*out.mutable_graph(), graph.name, graph.graph);
  out.set_fingerprint(content.fingerprint);
  return out;
}

v1::InspectBrainResponse inspect_brain(Visit& visit, const v1::InspectBrainRequest& request) {
  const SectorState& state = visit.sector().state();
  const RecordId id = entity_in(state, request.entity_id());
  const inspect::BrainReport report = inspect::report_brain(state, id);
  if (report.own) visit.lookout<Tracing>().keep(visit, id);

  v1::InspectBrainResponse out;
  fill(*out.mutable_entity(), state, id);
  out.set_sector(visit.lease().sector);
  out.set_tick(state.now.tick);
  out.set_note(report.note);
  out.set_last_turn_tick(report.last_turn);
  if (report.own) add_run(*out.mutable_brain(), *report.own, request.with_diagrams());
  if (report.interruption)
    add_run(*out.mutable_interruption(), *report.interruption, request.with_diagrams());
  if (const Body* body = state.bodies.find(id))
    out.set_intention(inspect::intention_of(state.now.world, *body));
  fill(*out.mutable_shared(), inspect::shared_variables(state));
  add_steps(*out.mutable_log(), report.log);
  return out;
}

}  // namespace yonder::admin::inspection
