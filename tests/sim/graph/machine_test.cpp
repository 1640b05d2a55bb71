#include <gmock/gmock.h>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

TEST(Machine, ATransitionHaltsExitsActsAndEntersInThatOrder) {
  Stage stage(R"(root:
  machine:
    states:
      calm: {do: {walk: 9}, exit: look, transitions: [{on: damaged, to: angry, do: howl}]}
      angry: {enter: rest, do: {bite: 9}})");
  EXPECT_EQ(stage.steps(2), "Walk | walk");
  stage.send("damaged");
  EXPECT_EQ(stage.steps(2), "~walk Look Howl Rest Bite | bite");
}

TEST(Machine, OneEventMakesOneTransition) {
  Stage stage(R"(root:
  machine:
    states:
      first: {do: {walk: 9}, transitions: [{on: damaged, to: second}]}
      second: {do: {hide: 9}, transitions: [{on: damaged, to: third}]}
      third: {do: {bite: 9}})");
  stage.send("damaged");
  EXPECT_EQ(stage.steps(2), "Hide | hide");
  stage.send("damaged");
  EXPECT_EQ(stage.step(), "~hide Bite");
}

TEST(Machine, ItMovesOnTimeAndOnItsActionsResultAndEndsInAFinalState) {
  Stage stage(R"(root:
  machine:
    states:
      patrol: {do: walk, transitions: [{after: 1s, to: strike}]}
      strike:
        do: {bite: {ticks: 2, ends: failure}}
        transitions: [{on: success, to: patrol}, {on: failure, to: beaten}]
      beaten: {do: howl, exit: hide, ends: failure})");
  EXPECT_EQ(stage.steps(2), "Walk | Walk");
  EXPECT_EQ(stage.step(19), "Bite");
  EXPECT_EQ(stage.steps(2), "bite Howl Hide =failure | Walk");
}

TEST(Machine, AnAnyStateTransitionHoldsItsStateAgainstLesserOnes) {
  Stage stage(R"(root:
  machine:
    transitions: [{when: a, to: hiding}, {when: b, to: biting}]
    states:
      walking: {do: {walk: 9}}
      biting: {do: {bite: 9}}
      hiding: {do: {hide: 9}})");
  stage.step();
  stage.a = stage.b = 1;
  EXPECT_EQ(stage.steps(2), "~walk Hide | hide");
  stage.a = 0;
  EXPECT_EQ(stage.step(), "~hide Bite");
}

TEST(Machine, TransitionsCrossLevelsAndExitsRunFromTheInsideOut) {
  Stage stage(R"(root:
  machine:
    states:
      calm: {do: {rest: 9}, transitions: [{on: damaged, to: fight.melee}]}
      fight:
        enter: howl
        exit: hide
        states:
          approach: {do: {walk: 9}}
          melee: {do: {bite: 9}, exit: look, transitions: [{on: called, to: calm}]})");
  stage.send("damaged");
  EXPECT_EQ(stage.step(), "Howl Bite");
  stage.send("called");
  EXPECT_EQ(stage.step(), "~bite Look Hide Rest");
}

TEST(Machine, RegionsRunTogetherAndEachHearsTheEvent) {
  Stage stage(R"(root:
  machine:
    states:
      awake:
        regions:
          legs:
            states:
              still: {do: {rest: 9}, transitions: [{on: damaged, to: moving}]}
              moving: {do: {walk: 9}}
          head:
            states:
              idle: {do: {look: 9}, transitions: [{on: damaged, to: loud}]}
              loud: {do: {howl: 9}})");
  EXPECT_EQ(stage.step(), "Rest Look");
  stage.send("damaged");
  EXPECT_EQ(stage.step(), "~rest Walk ~look Howl");
}

TEST(Machine, HistoryResumesTheStateThatWasInterrupted) {
  Stage stage(R"(root:
  rules:
    - {when: a, do: bite}
    - do:
        machine:
          history: true
          states:
            out: {do: look, transitions: [{on: done, to: back}]}
            back: {do: {walk: 9}})");
  EXPECT_EQ(stage.step(), "Look Walk");
  stage.a = 1;
  stage.step();
  stage.a = 0;
  EXPECT_EQ(stage.step(), "Walk");
}

TEST(Machine, ACycleOfTransitionsGoesRoundOnceATick) {
  Stage stage(R"(root:
  machine:
    states:
      ping: {enter: look, transitions: [{to: pong}]}
      pong: {enter: howl, transitions: [{to: ping}]})");
  EXPECT_EQ(stage.steps(2), "Look Howl | Look Howl");
}

constexpr const char* hungry_or_afraid = R"(
beliefs: {fear: 'if(a, x, 0)'}
root:
  desires:
    margin: 50%
    among:
      eat: {score: 10, until: b, shown_as: hunting, do: {bite: 9}}
      flee: {score: fear, when: not c, shown_as: fleeing, do: {hide: 9}})";

TEST(Desires, AnIntentionIsHeldUntilItIsClearlyOutscored) {
  Stage stage(hungry_or_afraid);
  stage.a = 1;
  EXPECT_EQ(stage.step(), "Bite");
  EXPECT_EQ(stage.explain().intention, "hunting");
  stage.x = 15;
  EXPECT_EQ(stage.step(), "bite");
  stage.x = 16;
  EXPECT_EQ(stage.step(), "~bite Hide");
  EXPECT_EQ(stage.explain().intention, "fleeing");
  stage.x = 7;
  EXPECT_EQ(stage.step(), "hide");
}

TEST(Desires, AnIntentionIsDroppedWhenItIsImpossibleOrMet) {
  Stage stage(hungry_or_afraid);
  stage.a = 1;
  stage.x = 99;
  EXPECT_EQ(stage.step(), "Hide");
  stage.c = 1;
  EXPECT_EQ(stage.step(), "~hide Bite");
  stage.b = 1;
  EXPECT_EQ(stage.steps(2), "~bite =success | =failure");
  EXPECT_EQ(graph::intention_of(stage.state), 0);
}

TEST(Desires, ADesireThatFailedRestsBeforeItIsTriedAgain) {
  Stage stage(R"(root:
  desires:
    among:
      eat: {score: 90%, retry_after: 2s, do: {bite: {ends: failure}}}
      roam: {score: 10%, do: {walk: 9}})");
  EXPECT_EQ(stage.steps(2), "Bite Walk | walk");
  EXPECT_EQ(stage.step(39), "~walk Bite Walk");
}

TEST(Desires, TheInnermostPublicNameShows) {
  Stage stage(R"(root:
  intention:
    shown_as: working
    do: [walk: 2, intention: {shown_as: resting, do: {rest: 9}}])");
  stage.step();
  EXPECT_EQ(stage.explain().intention, "working");
  stage.step();
  EXPECT_EQ(stage.explain().intention, "resting");
}

}  // namespace
}  // namespace yonder::test
