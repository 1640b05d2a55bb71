// The commands of `yonder ctl` that look into a brain.
#include <chrono>
#include <map>
#include <thread>

#include "tools/cli/ctl_families.h"
#include "tools/cli/ctl_inspect.h"

namespace yonder::cli::ctl {
namespace {

using std::to_string;

// A trace begins when it is asked for, and is empty until the brain's next turn.
constexpr int tries_for_a_turn = 10;
constexpr std::chrono::milliseconds between_tries{100};

struct BrainFlags {
  std::int64_t id = 0;
  std::string graph;
  std::int64_t steps = 20;
};

std::string node_text(const v1::GraphNode& node) {
  std::string text = node.part().empty() ? "" : node.part() + ": ";
  for (const std::string& subgraph : node.subgraphs()) text += subgraph + " > ";
  text += node.label() == node.kind() ? node.kind() : node.kind() + " " + node.label();
  if (node.initial()) text += " (initial)";
  return node.settings().empty() ? text : text + " {" + values_text(node.settings()) + "}";
}

// `more_of` gives the cells that follow each node's own, which is indented by its depth.
void add_outline(Report& report, Cells headings, const v1::GraphDiagram& diagram,
                 const auto& more_of) {
  std::map<std::uint32_t, std::size_t> depths;
  add_table(report, std::move(headings), diagram.nodes(), [&](const v1::GraphNode& node) {
    const std::size_t depth = depths[node.id()];
    for (const std::uint32_t child : node.children()) depths[child] = depth + 1;
    Cells cells = more_of(node);
    cells.push_back(std::string(2 * depth, ' ') + node_text(node));
    return cells;
  });
}

Report show_graph(const Options& options, const BrainFlags& flags) {
  v1::DescribeGraphRequest request;
  request.set_graph(plain("the graph", flags.graph));
  const v1::DescribeGraphResponse response = call(options, &Inspector::DescribeGraph, request);
  Report report{json_of(response)};
  add_outline(report, {"PATH", "WRITTEN AT", "NODE"}, response.graph(),
              [](const v1::GraphNode& node) {
                return Cells{node.path(), fmt::format("{}:{}", node.file(), node.line())};
              });
  add_values(report, "VARIABLE", response.graph().blackboard());
  return report;
}

void add_run(Report& report, const std::string& title, const v1::GraphRun& run) {
  report.parts.emplace_back(
      fmt::format("{} {}; active: {}", title, run.graph(), list_text(run.active())));
  for (const v1::PlanRun& plan : run.plans())
    report.parts.emplace_back(
        fmt::format("plan at {}: {} ({} done)", plan.path(), list_text(plan.tasks()), plan.done()));
  std::map<std::uint32_t, v1::NodeRun> seen;
  for (const v1::NodeRun& node : run.nodes()) seen[node.id()] = node;
  add_outline(report, {"STATUS", "CONDITION", "TICK", "NODE"}, run.diagram(),
              [&](const v1::GraphNode& node) {
                const v1::NodeRun& last = seen[node.id()];
                std::string tested = last.has_condition() ? fmt::to_string(last.condition()) : "-";
                if (last.has_score()) tested += fmt::format(", score {:g}", last.score());
                return Cells{word_for(last.status()), tested,
                             last.tick() == 0 ? "-" : to_string(last.tick())};
              });
  add_values(report, "VARIABLE", run.blackboard());
}

Report show_brain(const Options& options, const BrainFlags& flags) {
  v1::InspectBrainRequest request;
  request.set_entity_id(flags.id);
  request.set_with_diagrams(true);
  v1::InspectBrainResponse brain = call(options, &Inspector::InspectBrain, request);
  for (int tries = 0; tries < tries_for_a_turn && brain.has_brain() && brain.last_turn_tick() == 0;
       ++tries) {
    std::this_thread::sleep_for(between_tries);
    brain = call(options, &Inspector::InspectBrain, request);
  }
  Report report{
      json_of(brain),
      {fmt::format("{} in {}, at tick {}{}", brain.entity().name(), brain.sector(), brain.tick(),
                   brain.intention().empty() ? "" : ", intends " + brain.intention()),
       brain.note()}};
  if (brain.has_brain()) add_run(report, "graph", brain.brain());
  if (brain.has_interruption()) add_run(report, "interrupted by", brain.interruption());
  add_values(report, "SHARED", brain.shared());
  const std::vector latest(
      brain.log().end() - std::min<std::int64_t>(flags.steps, brain.log_size()), brain.log().end());
  add_table(report, {"TICK", "STEP", "PATH"}, latest, [](const v1::BrainStep& step) {
    return Cells{to_string(step.tick()),
                 step.status() == v1::NODE_STATUS_RUNNING ? "entered" : word_for(step.status()),
                 step.path()};
  });
  return report;
}

void add_choice(Report& report, const std::string& title, const v1::TargetChoice& choice) {
  report.parts.emplace_back(
      fmt::format("{} (tick {}): {}", title, choice.tick(), choice.summary()));
  add_table(report, {"ENEMY", "THREAT", "CLAIM", "REACH", "DISTANCE", "VERDICT", "WHY"},
            choice.candidates(), [](const v1::TargetCandidate& it) {
              return Cells{it.threat().who().name(),
                           fmt::format("{:.1f}", it.threat().amount()),
                           it.threat().claim(),
                           it.threat().reach(),
                           fmt::format("{:.1f} m", it.distance_m()),
                           word_for(it.verdict()),
                           it.reason()};
            });
}

void add_choice(Report& report, const std::string& title, const v1::SkillChoice& choice) {
  report.parts.emplace_back(
      fmt::format("{} (tick {}): {}", title, choice.tick(), choice.summary()));
  add_table(report, {"SKILL", "PRIORITY", "WEIGHT", "CHANCE", "AIM", "VERDICT", "WHY"},
            choice.candidates(), [](const v1::SkillCandidate& it) {
              return Cells{it.skill(),
                           to_string(it.priority()),
                           fmt::format("{:g}", it.weight()),
                           fmt::format("{:g}%", it.chance() * 100),
                           or_dash(it.aim().name()),
                           word_for(it.verdict()),
                           it.reason()};
            });
}

Report why_target(const Options& options, const BrainFlags& flags) {
  v1::ExplainTargetRequest request;
  request.set_entity_id(flags.id);
  const v1::ExplainTargetResponse why = call(options, &Inspector::ExplainTarget, request);
  Report report{json_of(why)};
  add_choice(report, "Now", why.now());
  if (why.has_last_change()) add_choice(report, "Its last change", why.last_change());
  return report;
}

Report why_skill(const Options& options, const BrainFlags& flags) {
  v1::ExplainSkillsRequest request;
  request.set_entity_id(flags.id);
  const v1::ExplainSkillsResponse why = call(options, &Inspector::ExplainSkills, request);
  Report report{json_of(why)};
  add_choice(report, "Now", why.now());
  if (why.has_last_choice())
    add_choice(report, "Its last choice", why.last_choice());
  else if (!why.last_begun().empty())
    report.parts.emplace_back(
        fmt::format("It last began {}, at tick {}. Ask again for the reasons of its next choice.",
                    why.last_begun(), why.last_begun_tick()));
  return report;
}

}  // namespace

void add_brain_commands(Commands& commands) {
  Family<BrainFlags> family(commands);
  BrainFlags& flags = family.flags();
  const auto of_brain = [&](CommandLine line) {
    return line.number("id", flags.id, 1, largest_id, "A person, a monster or a minion",
                       Need::required);
  };
  family.add("graph", "Show a behaviour graph's nodes and their paths", show_graph)
      .text("graph", flags.graph, "Its name", Need::required);
  of_brain(family.add("brain", "Show what a brain is doing, and trace it for 30 s", show_brain))
      .number("--steps", flags.steps, 0, 200, "How much of its log to print");
  of_brain(family.add("why-target", "Say why a brain has this target and no other", why_target));
  of_brain(family.add("why-skill", "Say why a brain uses this skill and not that one", why_skill));
}

}  // namespace yonder::cli::ctl
