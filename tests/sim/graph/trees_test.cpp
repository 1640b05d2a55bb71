#include <gmock/gmock.h>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

int count_in(const std::string& log, const std::string& word) {
  int count = 0;
  for (auto at = log.find(word); at != std::string::npos; at = log.find(word, at + 1)) ++count;
  return count;
}

TEST(Rules, ARuleHaltsWhatItDisplacesBeforeItActs) {
  Stage stage("root: {rules: [{when: a, do: bite}, {do: {walk: 9}}]}");
  EXPECT_EQ(stage.steps(2), "Walk | walk");
  stage.a = 1;
  EXPECT_EQ(stage.step(), "~walk Bite =success");
}

TEST(Rules, TheFirstMatchEndsThePassUnlessItFallsThrough) {
  Stage stage(R"(root:
  rules:
    - {do: {look: 2}, fall_through: true}
    - {when: a, do: {bite: {ends: failure}}}
    - do: {walk: 9})");
  EXPECT_EQ(stage.steps(2), "Look Walk | look walk");
  stage.a = 1;
  EXPECT_EQ(stage.step(), "Look ~walk Bite ~look =failure");
}

TEST(Rules, ARuleThatIsCoolingDownLetsLowerOnesMatch) {
  Stage stage("root: {rules: [{cooldown: 1s, do: howl}, {do: {walk: 99}}]}");
  EXPECT_EQ(stage.steps(2), "Howl =success | Walk");
  EXPECT_EQ(stage.step(18), "walk");
  EXPECT_EQ(stage.step(), "~walk Howl =success");
}

TEST(Rules, ADrawFollowsTheWeightsOfTheOptionsThatMatch) {
  Stage stage(R"(root:
  rules:
    - draw:
        - {when: a, weight: 3, do: bite}
        - {when: a, do: howl}
        - {when: b, weight: 100, do: hide}
        - {weight: x, do: rest}
    - do: walk)");
  EXPECT_EQ(stage.step(), "Walk =success");
  stage.a = 1;
  const std::string log = stage.steps(2000);
  EXPECT_NEAR(count_in(log, "Bite"), 1500, 80);
  EXPECT_EQ(count_in(log, "Bite") + count_in(log, "Howl"), 2000);
}

TEST(Trees, AResumingSequenceGoesOnInTheSameTickAndAnActiveOneStartsOver) {
  EXPECT_EQ(Stage("root: [look, walk: 2, bite]").steps(2), "Look Walk | walk Bite =success");
  EXPECT_EQ(Stage("root: {active_sequence: [look, walk: 2]}").steps(2),
            "Look Walk | Look walk =success");
}

TEST(Trees, AnActiveSelectorHaltsTheChildThatItPreempts) {
  Stage stage("root: {active_selector: [active_sequence: [condition: a, bite: 9], walk: 9]}");
  EXPECT_EQ(stage.step(), "Walk");
  stage.a = 1;
  EXPECT_EQ(stage.step(), "Bite ~walk");
  stage.a = 0;
  EXPECT_EQ(stage.step(), "~bite Walk");
}

TEST(Trees, AMemorySequenceRetriesTheChildThatFailed) {
  EXPECT_EQ(Stage("root: {memory_sequence: [look, bite: {ends: failure}]}").steps(2),
            "Look Bite =failure | Bite =failure");
}

TEST(Trees, AParallelEndsAtItsThresholdsAndHaltsTheRest) {
  EXPECT_EQ(Stage("root: {parallel: {succeed_at: 2, do: [look, walk: 2, rest: 9]}}").steps(2),
            "Look Walk Rest | walk ~rest =success");
  EXPECT_EQ(Stage("root: {parallel: [walk: 9, bite: {ends: failure}, rest]}").step(),
            "Walk Bite ~walk =failure");
}

TEST(Trees, TheBackgroundRestartsUntilTheMainTaskEnds) {
  EXPECT_EQ(Stage("root: {with_background: {do: {walk: 4}, background: {look: 2}}}").steps(4),
            "Walk Look | walk look | walk Look | walk ~look =success");
}

TEST(Trees, ALoopStartsItsChildOnceATick) {
  EXPECT_EQ(Stage("root: {repeat: {times: 2, do: bite}}").steps(2), "Bite | Bite =success");
  EXPECT_EQ(Stage("root: {retry: {do: {bite: {ticks: 2, ends: failure}}}}").steps(3),
            "Bite | bite Bite | bite Bite");
}

TEST(Trees, TimersReadTheClockAndNotTheCalls) {
  Stage stage("root: [wait: 1s, time_limit: {for: 2s, do: {walk: 99}}]");
  EXPECT_EQ(stage.step(), "");
  EXPECT_EQ(stage.step(19), "");
  EXPECT_EQ(stage.step(), "Walk");
  EXPECT_EQ(stage.step(39), "walk");
  EXPECT_EQ(stage.step(), "~walk =failure");
}

TEST(Trees, TimersWorkWhereTheTickOutgrowsAWord) {
  Stage stage("root: {wait: 1s}");
  EXPECT_EQ(stage.step((Tick{1} << 32) - 5), "");
  EXPECT_EQ(stage.step(19), "");
  EXPECT_EQ(stage.step(), "=success");
}

TEST(Trees, AGuardAbortsLowerBranchesOnlyWhenItsConditionTurnsTrue) {
  Stage stage(R"(root:
  selector:
    - guard: {when: a, aborts: lower, do: {bite: {ends: failure}}}
    - walk: 9)");
  EXPECT_EQ(stage.step(), "Walk");
  stage.a = 1;
  EXPECT_EQ(stage.steps(2), "~walk Bite Walk | walk");
}

TEST(Trees, AServiceRunsAtItsIntervalWhileItsBranchDoes) {
  EXPECT_EQ(Stage("root: [service: {every: 100ms, run: look, do: {walk: 3}}, rest: 9]").steps(5),
            "Look Walk | walk | Look walk Rest | rest | rest");
}

TEST(Errors, AnErrorNamesItsNodeAndLeavesNothingRunning) {
  Stage stage(R"(root:
  parallel:
    - walk: 9
    - rules:
        - name: fight
          do:
            force_success:
              bite: {ticks: 2, ends: error})");
  EXPECT_EQ(stage.steps(2), "Walk Bite | walk bite ~walk =error");
  EXPECT_EQ(stage.outcome.failed->path, "parallel/1/rules/fight/force_success/bite");
  EXPECT_EQ(stage.outcome.failed->where.line, 7);
  EXPECT_EQ(stage.step(), "Walk Bite");
}

TEST(Errors, AnErrorInAHaltStopsTheGraphWhenTheTickEnds) {
  Stage stage(R"(root:
  rules:
    - {when: a, do: {bite: 9}}
    - do: {after: {halt: {howl: {ends: error}}, do: {walk: 9}}})");
  stage.step();
  stage.a = 1;
  EXPECT_EQ(stage.step(), "~walk Howl Bite ~bite =error");
}

TEST(Errors, AVariableNeverHoldsAnInfinity) {
  Stage stage("{blackboard: {n: 2}, root: {set: {n: x * x}}}");
  stage.x = 1e30F;
  EXPECT_EQ(stage.step(), "=error");
  EXPECT_EQ(stage.variable("n"), "2");
}

}  // namespace
}  // namespace yonder::test
