#include <gmock/gmock.h>

#include "tests/sim/scene/rehearsal.h"

namespace yonder::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// Steps begin on line 7.
constexpr const char* cast = R"(actors:
  ada: {player: hero}
  boar: {monster: boar, at: {map: field, x: 20, z: 12}, health: 50%}
  ann: {person: ann}
  keeper: {holder: innkeeper}
steps:
)";

class Scenes : public Rehearsal {
 protected:
  Scenes()
      : Rehearsal(
            Sketch()
                .add_inn(1)
                .add(spawn("wolf", {12, 12}))
                .append("statuses.yaml", "riled: {duration: 5s, traits: taunted}")
                .append("statuses.yaml", "lured: {duration: 5s, traits: fixated}")
                .append("skills.yaml", "rile: {range: 18, statuses: riled}")
                .append("skills.yaml", "lure: {range: 18, statuses: lured}")
                .append("kinds.yaml",
                        "baiter: {faction: players, health: 100, damage: 1, skills: [rile, lure]}")
                .append("graphs/extra.yaml", "flags: {war: false}\nroot: {wait: 1s}"),
            cast) {}
};

TEST_F(Scenes, EveryCheckOfAnActorCanHoldAndCanFail) {
  for (const auto& [holds, fails] : std::vector<std::pair<std::string, std::string>>{
           {"boar, alive: true", "boar, alive: false"},
           {"ann, near: false", "ann, near: true"},
           {"boar, state: idle", "boar, state: evading"},
           {"boar, in_combat: false", "boar, in_combat: true"},
           {"boar, target: none", "boar, target: ada"},
           {"ann, map: hut", "ann, map: field"},
           {"keeper, place: bar", "keeper, place: green"},
           {"ann, role: innkeeper", "ada, role: innkeeper"},
           {"boar, activity: none", "boar, activity: serve"},
           {"boar, running: idle", "boar, running: fight"},
           {"ann, variables: {flag.war: false}", "ann, variables: {flag.war: true}"},
           {"boar, variables: {roam: 6.0}", "boar, variables: {roam: 7}"},
           {"boar, health: {least: 50%, most: 50%}", "boar, health: {most: 49%}"},
           {"boar, distance: {from: ada, most: 10}", "boar, distance: {from: ada, least: 10}"},
           {"ann, distance: {from: bar, most: 2}", "ann, distance: {from: ada, least: 0}"},
           {"boar, condition: self.leash == 15", "boar, condition: can_use(hit)"}}) {
    EXPECT_EQ(play("- {expect: {actor: " + holds + "}, within: 1s}"), "passes");
    EXPECT_THAT(play("- {expect: {actor: " + fails + "}, within: 1s}"),
                HasSubstr("7: expected within 1s: {actor: " + fails + "}"));
  }
}

TEST_F(Scenes, AnEventSatisfiesOneExpectationAndCountsFromTheLastAction) {
  const std::string shoot = "- {use: shoot, by: ada, on: boar}\n";
  const std::string expect = "- {expect: {event: hit, by: ada, on: boar, skill: shoot}}\n";
  EXPECT_EQ(play(shoot + expect), "passes");
  EXPECT_THAT(play(shoot + expect + expect), HasSubstr("9: expected"));
  EXPECT_THAT(play(shoot + "- wait: 1s\n" + expect), HasSubstr("9: expected"));
  EXPECT_THAT(play(shoot + "- expect: {event: hit, by: ada, skill: hit}"),
              HasSubstr("8: expected"));
}

TEST_F(Scenes, ADeadlineIsKeptToTheTick) {
  const std::string blast = "- {use: blast, by: ada, on: boar}\n";
  EXPECT_EQ(play(blast + "- {expect: {event: hit}, within: 1050ms}"), "passes");
  EXPECT_THAT(play(blast + "- {expect: {event: hit}, within: 1s}"), HasSubstr("8: expected"));
  EXPECT_EQ(play(blast + "- {forbid: {event: hit}, for: 1s}"), "passes");
  EXPECT_THAT(play(blast + "- {forbid: {event: hit}, for: 1050ms}"), HasSubstr("8: forbidden"));
}

TEST_F(Scenes, ForbiddingLeavesOutWhatCameBeforeAndNamesWhatBrokeIt) {
  const std::string shoot = "- {use: shoot, by: ada, on: boar}\n";
  const std::string forbid = "- {forbid: {event: hit, on: boar}, for: 1s}";
  EXPECT_EQ(play(shoot + "- expect: {actor: boar, target: ada}\n" + forbid), "passes");
  EXPECT_THAT(play(shoot + forbid),
              HasSubstr("there was {event: hit, by: ada, on: boar, skill: shoot, amount: 10}"));
  EXPECT_THAT(play("- kill: boar\n- {forbid: {event: death}, for: 1s}"), HasSubstr("8: forbidden"));
}

TEST_F(Scenes, ThreatCanBeCheckedAndIsShownInAFailure) {
  const std::string shoot = "- {use: shoot, by: ada, on: boar}\n";
  EXPECT_EQ(play(shoot + "- expect: {actor: boar, threat: {ada: 10, ann: 0}}"), "passes");
  const auto failure = failure_of(shoot + "- expect: {actor: boar, threat: {ada: {least: 11}}}");
  EXPECT_THAT(failure.value().actors.at(1), HasSubstr("\nthreat: ada 10\n"));
}

TEST_F(Scenes, AFailuresThreatTableTellsATauntFromAFixation) {
  opening.replace(opening.find("hero"), 4, "baiter");
  const auto boar_after = [&](const std::string& skill) {
    const std::string use = "- {use: " + skill + ", by: ada, on: boar}\n";
    return failure_of(use + "- {expect: {event: death}, within: 1s}").value().actors.at(1);
  };
  EXPECT_THAT(boar_after("rile"), HasSubstr(" (taunting)"));
  EXPECT_THAT(boar_after("lure"), HasSubstr(" (fixated on)"));
}

TEST_F(Scenes, WhatShouldNeverBeIsWatchedThroughEveryStep) {
  EXPECT_THAT(play("- {attack: boar, by: ada}\n- wait: 10s\nnever: [{event: death, on: boar}]"),
              HasSubstr("9: this should never be"));
  EXPECT_THAT(play("- skip: 1 game day\nnever: [{actor: ann, map: field}]"),
              HasSubstr("8: this should never be"));
}

TEST_F(Scenes, ForbiddingWhatNeedsABodyFailsForSomeoneWhoNeverHadOne) {
  EXPECT_THAT(play("- {forbid: {actor: ann, state: moving}, for: 1s}"),
              HasSubstr("7: the actor never had a body"));
  EXPECT_THAT(play("- wait: 1s\nnever: [{actor: ann, state: moving}]"),
              HasSubstr("8: the actor never had a body"));
}

TEST_F(Scenes, ANodeThatEndsAtOnceCountsAsRunningForThatTurn) {
  const std::string check = "- {forbid: {actor: boar, running: choose_target}, for: 1s}";
  EXPECT_EQ(play(check), "passes");
  EXPECT_THAT(play("- {use: shoot, by: ada, on: boar}\n" + check), HasSubstr("8: forbidden"));
}

TEST_F(Scenes, MayStartWithFlagsSetAndKeepTheTraceOfTheDead) {
  EXPECT_EQ(play("- expect: {actor: ann, variables: {flag.war: true}}\nflags: {war: true}"),
            "passes");
  const auto failure = failure_of("- wait: 1s\n- kill: boar\n- expect: {actor: boar, alive: true}");
  EXPECT_THAT(failure.value().actors.at(1), HasSubstr("rules/idle"));
}

TEST_F(Scenes, TheWorldsOwnMonstersAndPeopleStayOutUnlessAskedFor) {
  const std::string peace = "- {forbid: {event: hit}, for: 5s}\n";
  EXPECT_EQ(play(peace), "passes");
  EXPECT_THAT(play(peace + "with: [monsters]"), HasSubstr("forbidden"));
  const std::string succession =
      "- kill: ann\n- {expect: {actor: keeper, alive: true}, within: 3min}\n";
  EXPECT_THAT(play(succession), HasSubstr("8: expected"));
  EXPECT_EQ(play(succession + "with: [people]"), "passes");
}

TEST_F(Scenes, PinsHoldCellsNearOrFarUntilTheyAreFreed) {
  EXPECT_EQ(play(R"(
- {pin: bar, as: near}
- {expect: {actor: ann, near: true}, within: 0s}
- {pin: field, as: far}
- {forbid: {actor: boar, near: true}, for: 20s}
- {expect: {actor: ann, near: true}, within: 0s}
- {pin: {map: field, x: 20, z: 12}, as: free}
- {expect: {actor: boar, near: true}, within: 0s})"),
            "passes");
}

TEST_F(Scenes, ACommandsAnswerMustBeTheOneExpected) {
  const std::string end = "\n- expect: {actor: ada, alive: true}";
  EXPECT_EQ(play("- {use: hit, by: ada, on: boar, refused: out_of_range}"), "passes");
  EXPECT_THAT(play("- {use: hit, by: ada, on: boar}" + end),
              HasSubstr("7: the command was refused"));
  EXPECT_THAT(play("- {stop: ada, refused: dead}"), HasSubstr("7: the command was accepted"));
  EXPECT_THAT(play("- {move: ada, to: bar}" + end), HasSubstr("not on the player's map"));
  EXPECT_THAT(play("- {interrupt: ann, graph: extra}" + end), HasSubstr("7: it was refused"));
  EXPECT_EQ(play("- log_out: ada\n- {stop: ada, refused: not_here}\n- log_in: ada\n- stop: ada"),
            "passes");
}

TEST_F(Scenes, AFailureComesWithTheTimelineAndEachBrainsTrace) {
  const scene::Failure failure =
      failure_of("- {use: shoot, by: ada, on: boar}\n- {expect: {event: death}, within: 1s}")
          .value();
  EXPECT_THAT(failure.timeline, Contains(HasSubstr("event: hit, by: ada, on: boar, skill: shoot")));
  EXPECT_THAT(failure.timeline, Contains(HasSubstr("target: ada")));
  EXPECT_THAT(failure.actors.at(1), HasSubstr("active: rules/fight/attack"));
  EXPECT_THAT(failure.actors.at(1), HasSubstr("rules/give_up: [false]"));
}

TEST_F(Scenes, AMistakeIsAnErrorAndNeverACheckThatCannotFail) {
  for (const auto& [steps, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"- expcet: {event: hit}", "did you mean 'expect'?"},
           {"- {forbid: {event: hit, by: baor}, for: 1s}", "did you mean 'boar'?"},
           {"- {forbid: {actor: boar, running: fihgt}, for: 1s}", "did you mean 'fight'?"},
           {"- {forbid: {actor: boar, variables: {flag.wra: true}}, for: 1s}", "'flag.war'?"},
           {"- {forbid: {actor: boar, variables: {flag.war: 3s}}, for: 1s}", "variable's type"},
           {"- {forbid: {event: death, skill: hit}, for: 1s}", "'skill'"},
           {"- expect: {actor: boar, condition: self.health < 3}", "fraction"},
           {"- {forbid: {event: cast, by: boar, skill: maul}, for: 1s}", "does not have the skill"},
           {"- expect: {actor: ann, casting: maul}", "does not have the skill"},
           {"- expect: {actor: boar, threat: {adda: 1}}", "did you mean 'ada'?"},
           {"- expect: {actor: ada, threat: {boar: 1}}", "no threat table"},
           {"- expect: {actor: boar}", "says nothing"},
           {"- expect: {}", "'actor'"},
           {"- expect:", "'expect'"},
           {"- forbid: {event: hit}", "'for'"},
           {"- {move: boar, to: ada}", "not a player"},
           {"- wait: 2h", "'skip' goes further"},
           {"- {forbid: {actor: ada, running: attack}, for: 1s}", "unknown node"},
           {"- {forbid: {actor: boar, running: follow_schedule}, for: 1s}", "unknown node"},
           {"- {attack: boar, by: ada}\nnever: [{event: death}]", "add a 'wait'"},
           {"- expect: {event: hit}\nflags: {wra: true}", "did you mean 'war'?"},
           {"- wait: 2s", "could not fail"}}) {
    const std::vector<formats::Diagnostic> errors = load(opening + steps).errors;
    ASSERT_EQ(errors.size(), 1) << steps;
    EXPECT_THAT(errors[0].message, HasSubstr(complaint));
    EXPECT_NEAR(errors[0].line, 7, 1);
  }
  EXPECT_THAT(load("actors: {x: {monster: boar, at: {map: hut, x: 99, z: 1}}}\nsteps: []")
                  .errors.at(0)
                  .message,
              HasSubstr("not ground"));
}

}  // namespace
}  // namespace yonder::test
