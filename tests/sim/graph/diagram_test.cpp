// What is drawn of a graph, and what a trace logs.
#include "sim/graph/diagram.h"

#include <gmock/gmock.h>

#include <utility>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

using graph::DrawnNode;
using testing::ElementsAre;
using testing::IsEmpty;

struct Drawing {
  const DrawnNode& at(const std::string& path) const {
    return nodes.at(
        std::ranges::find(nodes, path, [](const DrawnNode& it) { return it.info.path; }) -
        nodes.begin());
  }
  std::vector<std::string> labels(const std::vector<std::uint32_t>& ids) const {
    std::vector<std::string> found;
    found.reserve(ids.size());
    for (const std::uint32_t id : ids)
      found.push_back(nodes.at(std::ranges::find(nodes, id, &DrawnNode::id) - nodes.begin()).label);
    return found;
  }

  std::vector<DrawnNode> nodes;
};

TEST(Diagram, ItHasStatesTransitionsSubgraphsAndPlansAsTheyWereWritten) {
  const Stage stage(GraphFiles{{"sneak.yaml", "root: {hide: 3}"}, {"main.yaml", R"(
root:
  machine:
    initial: calm
    transitions: [{on: damaged, to: angry.close}]
    states:
      angry: {do: {machine: {states: {far: {do: sneak}, close: {do: {plan: hunt}}}}}}
      calm: {enter: look, do: walk, transitions: [{when: x > 2, to: angry}]}
tasks:
  hunt: {methods: [steps: [near, strike]]}
  near: {do: walk}
  strike: {do: bite})"}});
  const Drawing drawing{graph::draw(stage.graph)};
  EXPECT_THAT(drawing.labels(drawing.nodes.front().children), ElementsAre("angry", "calm"));
  EXPECT_FALSE(drawing.at("machine/angry").initial);

  const DrawnNode& calm = drawing.at("machine/calm");
  EXPECT_TRUE(calm.initial);
  EXPECT_THAT(calm.settings, IsEmpty());
  EXPECT_THAT(drawing.labels(calm.children),
              ElementsAre("walk", "look", "transition", "transition"));
  EXPECT_EQ(drawing.at("machine/calm/enter/look").part, "enter");
  const DrawnNode& shared = drawing.at("machine/calm/transitions/0");
  EXPECT_TRUE(shared.any_state);
  EXPECT_THAT(drawing.labels(shared.leads_to), ElementsAre("close"));
  const DrawnNode& own = drawing.at("machine/calm/transitions/1");
  EXPECT_FALSE(own.any_state);
  EXPECT_THAT(drawing.labels(own.leads_to), ElementsAre("angry"));
  EXPECT_EQ(own.settings.front().value, "x > 2");

  EXPECT_THAT(drawing.at("machine/angry/machine/far/sneak/hide").subgraphs, ElementsAre("sneak"));
  EXPECT_THAT(drawing.labels(drawing.at("machine/angry/machine/close/plan/hunt/0").leads_to),
              ElementsAre("near", "strike"));
}

std::string take_steps(Stage& stage) {
  std::string text;
  for (const auto& [tick, path, status] : std::exchange(stage.trace.log, {}))
    text += path + ":" + (status ? graph::to_string(*status) : "halted") + " ";
  return text;
}

TEST(TraceLog, ItHasEntriesFromTheOutsideInAndEndingsFromTheInsideOut) {
  Stage stage("root: {rules: [{name: flee, when: a, do: {hide: 2}}, {name: idle, do: {walk: 9}}]}");
  stage.tracing = true;
  stage.steps(3);
  EXPECT_EQ(take_steps(stage), "rules:running rules/idle:running rules/idle/walk:running ");
  stage.a = 1;
  stage.steps(2);
  EXPECT_EQ(take_steps(stage),
            "rules/idle/walk:halted rules/idle:halted rules/flee:running rules/flee/hide:running "
            "rules/flee/hide:success rules/flee:success rules:success ");
}

TEST(TraceLog, ATurnLikeTheLastAddsNothingAndItIsBounded) {
  Stage stage("root: {condition: a}");
  stage.tracing = true;
  stage.steps(9);
  EXPECT_EQ(take_steps(stage), "condition:running condition:failure ");
  for (int turn = 0; turn < 500; ++turn) {
    stage.a = 1 - stage.a;
    stage.step();
  }
  EXPECT_EQ(stage.trace.log.size(), graph::max_trace_steps);
  EXPECT_EQ(stage.trace.log.back().tick, stage.surroundings.now);
}

}  // namespace
}  // namespace yonder::test
