// Reuse, and what `check` finds.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

constexpr const char* close_in = R"(
parameters: {range: 2, then: {type: node}}
root:
  rules:
    - {when: x > range, do: {walk: 9}}
    - do: then)";

TEST(Subgraphs, ATemplateTakesValuesAndNodesFromItsCaller) {
  Stage stage(GraphFiles{{"close_in.yaml", close_in}, {"main.yaml", R"(
beliefs: {reach: y * 2}
root: {close_in: {range: reach, then: {close_in: {range: 1, then: {bite: reach}}}}})"}});
  stage.x = 3;
  stage.y = 1;
  EXPECT_EQ(stage.step(), "Walk");
  stage.x = 2;
  EXPECT_EQ(stage.step(), "~walk Walk");
  stage.x = 1;
  EXPECT_EQ(stage.steps(2), "~walk Bite | bite =success");
}

TEST(Subgraphs, AFilesOwnSubgraphSeesItsVariablesAndCanWriteThroughAParameter) {
  Stage stage(R"(
blackboard: {kills: 0, bonus: 10}
subgraphs:
  add: {parameters: {to: {type: number}}, root: {set: {to: to + bonus}}}
root: [add: kills, add: kills])");
  stage.step();
  EXPECT_EQ(stage.variable("kills"), "20");
}

constexpr const char* monster = R"(
parameters: {blow: {type: skill, default: nip}}
subgraphs: {idle: {root: walk}}
root:
  rules:
    - {name: flee, when: self.health < 20%, do: hide}
    - {name: fight, when: a, do: [{name: cry, howl: 1}, cast: blow]}
    - do: idle)";

TEST(Extends, AGraphChangesNamedPartsOfItsBaseAndKeepsTheRest) {
  Stage stage(GraphFiles{
      {"monster.yaml", monster},
      {"giant.yaml", R"(
extends: monster
parameters: {blow: maul}
overrides: {cry: look, flee: {change: {when: self.health < 50%}}})"},
      {"main.yaml", "{extends: giant, subgraphs: {idle: {root: rest}}, overrides: {flee: bite}}"}});
  EXPECT_EQ(stage.step(), "Rest =success");
  stage.a = 1;
  EXPECT_EQ(stage.step(), "Look Cast1 =success");
  stage.health = 0.4F;
  EXPECT_EQ(stage.step(), "Bite =success");

  stage.graph = stage.graphs.at("monster");
  stage.state = stage.graph.make_state();
  EXPECT_EQ(stage.step(), "Howl Cast0 =success");
}

TEST(Extends, MistakesAreNamed) {
  EXPECT_EQ(
      load({{"monster.yaml", monster},
            {"a.yaml", "extends: b"},
            {"b.yaml", "extends: a"},
            {"c.yaml", "extends: monstre"},
            {"d.yaml", "extends: monster\noverrides: {fleee: walk}"}})
          .errors,
      "a.yaml:1: 'extends' goes in a cycle: a -> b -> a\n"
      "b.yaml:1: 'extends' goes in a cycle: b -> a -> b\n"
      "c.yaml:1: unknown graph 'monstre'; did you mean 'monster'?\n"
      "d.yaml:2: the graph that this extends has no part named 'fleee'; did you mean 'flee'?\n");
}

TEST(Check, OnePassFindsEveryMistakeWithItsLine) {
  EXPECT_EQ(errors_in(R"(root:
  rules:
    - when: self.health < 30
      do: wlak
    - wehn: a
      do: {cast: {skill: mual}}
    - do: cast
    - when: a)"),
            "main.yaml:3: in 'when': cannot compare a fraction (like 30%) and a number\n"
            "main.yaml:4: unknown node 'wlak'; did you mean 'walk'?\n"
            "main.yaml:5: 'rule' has no setting 'wehn'; did you mean 'when'?\n"
            "main.yaml:6: in 'skill': unknown skill 'mual'; did you mean 'maul'?\n"
            "main.yaml:7: 'cast' needs 'skill', which is the name of a skill\n"
            "main.yaml:8: 'rule' needs a node to 'do'\n");
}

TEST(Check, EachSortOfMistakeIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"root: {sequence: []}", "'sequence' is empty"},
      {"root: {walk: [bite]}", "'walk' takes no children"},
      {"root: {succeed: 3}", "'succeed' takes no value"},
      {"root: {wait: 1s, for: 2s}", "a node has one kind"},
      {"root: {wait: {for: {walk: 1}}}", "found a node where a value belongs"},
      {"root: {set: {x: 1}}", "'x' cannot be written"},
      {"root: {raise: helo}", "declare it under 'signals'"},
      {"root: {parallel: {succeed_at: 3, do: [walk, bite]}}", "whole number from 1 to 2"},
      {"root: {guard: {when: a, aborts: lower, do: walk}}", "child of a 'selector'"},
      {"root: {guard: {when: a, aborts: all, do: walk}}", "one of self, none, lower, both"},
      {"root: {machine: {states: {calm: {transitions: [to: clam]}}}}", "did you mean 'calm'"},
      {"root: {machine: {initial: nap, states: {calm: {}}}}", "unknown state 'nap'"},
      {"root: {desires: {among: {eat: {score: a, do: bite}}}}", "where a number belongs"},
      {"root: main", "subgraphs go in a cycle: main -> main"},
      {"{root: go, tasks: {go: {do: walk}}}", "write 'plan: go'"},
      {"{root: {plan: go}, tasks: {go: {do: walk, effects: {x + 1: 2}}}}", "is neither"},
      {"{root: walk, subgraphs: {spare: {root: wlak}}}", "unknown node 'wlak'"},
      {"{root: walk, subgraphs: {wait: {root: walk}}}", "name of a built-in node"},
      {"{root: walk, blackboard: {x: 0}}", "'x' is the name of a fact"},
      {"{root: walk, blackboard: {n: y}}", "must be a constant"},
      {"{root: walk, blackboard: {n: {type: nubmer}}}", "did you mean 'number'"},
      {"{root: walk, blackboard: {two words: 0}}", "cannot be used in an expression"},
      {"{root: walk, overrides: {idle: rest}}", "there is none"},
      {"{root: walk, version: 2}", "'version'"},
      {"", "root"},
  };
  for (const auto& [yaml, complaint] : cases)
    EXPECT_THAT(errors_in(yaml), HasSubstr(complaint)) << yaml;
}

TEST(Check, FilesMustAgreeOnWhatTheyShare) {
  EXPECT_EQ(load({{"a.yaml", "{root: walk, flags: {open: false}}"},
                  {"b.yaml", "{root: {condition: flag.open}, flags: {open: false}}"},
                  {"c.yaml", "{root: walk, flags: {open: true}}"}})
                .errors,
            "c.yaml:1: 'flag.open' is declared elsewhere as a boolean (true or false) that begins "
            "as false\n");
}

TEST(Check, ALeafMayNotTakeABuiltInName) {
  graph::Vocabulary vocabulary = stage_vocabulary();
  vocabulary.leaves.add({"wait", {}, [](const graph::Call&) { return graph::Status::success; }});
  EXPECT_THAT(load({{"main.yaml", "root: walk"}}, vocabulary).errors,
              HasSubstr("a leaf called 'wait', but a built-in node has that name"));
}

TEST(Check, SubgraphsCannotMultiplyOrNestWithoutBound) {
  std::string doubling = "root: s0\nsubgraphs:\n  s20: {root: walk}\n";
  for (int level = 0; level < 20; ++level)
    doubling += fmt::format("  s{0}: {{root: [s{1}, s{1}]}}\n", level, level + 1);
  EXPECT_THAT(errors_in(doubling), HasSubstr("more than 16384 nodes"));
  std::string chain = "root: s0\nsubgraphs:\n  s110: {root: walk}\n";
  for (int level = 0; level < 110; ++level)
    chain += fmt::format("  s{}: {{root: s{}}}\n", level, level + 1);
  EXPECT_THAT(errors_in(chain), HasSubstr("nests more than 100 deep"));
}

TEST(Check, RulesThatCanNeverBeReachedAreFound) {
  EXPECT_EQ(
      warnings_in(R"(root:
  rules:
    - {when: c, do: look, fall_through: true}
    - {when: b, do: howl, cooldown: 5s}
    - {when: self.health < 50%, do: hide}
    - {when: self.health < 20% and c, do: rest}
    - {when: y > 3 and y < 2, do: bite}
    - {when: false, do: bite}
    - {when: b and c, do: bite}
    - {when: a or y != 1, do: bite}
    - {when: not a and y == 1, do: bite}
    - do: walk)"),
      "main.yaml:6: this rule can never be reached: whenever it matches, so does a rule above it\n"
      "main.yaml:7: this rule can never be reached: its condition is never true\n"
      "main.yaml:12: this rule can never be reached: whenever it matches, so does a rule above "
      "it\n");
}

TEST(Check, StatesThatCanNeverBeReachedAreFound) {
  EXPECT_EQ(warnings_in(R"(root:
  machine:
    states:
      calm: {transitions: [{when: a, to: fight.melee}, {when: a and b, to: asleep}]}
      fight:
        states:
          approach: {}
          melee: {transitions: [{on: damaged, to: fled}]}
      fled: {}
      asleep: {transitions: [to: dreaming]}
      dreaming: {})"),
            "main.yaml:4: this transition can never be taken: it never matches, or one before it "
            "always matches too\n"
            "main.yaml:10: the state 'asleep' can never be reached\n"
            "main.yaml:11: the state 'dreaming' can never be reached\n");
}

}  // namespace
}  // namespace yonder::test
