// What a host does with a graph besides ticking it.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "tests/sim/graph/stage/stage.h"

namespace yonder::test {
namespace {

using graph::Status;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

constexpr const char* dance = R"(
parameters: {turns: {type: number}, song: {type: skill, default: maul}}
root: [howl: turns, cast: song])";

TEST(Interruption, ItDisplacesTheWholeGraphWhichThenStartsAfresh) {
  Stage stage(GraphFiles{{"main.yaml", "root: {walk: 9}"}, {"dance.yaml", dance}});
  stage.step();
  EXPECT_EQ(stage.interrupt("dance", {{"turns", "2"}}), std::nullopt);
  EXPECT_EQ(stage.step(), "~walk Howl");
  EXPECT_TRUE(is_interrupted(stage.state));
  EXPECT_EQ(stage.step(), "howl Cast1 Walk");
  EXPECT_EQ(stage.outcome.interruption, Status::success);
  EXPECT_EQ(stage.step(), "walk");
  EXPECT_EQ(stage.outcome.interruption, std::nullopt);
}

const GraphFiles& watchful() {
  static const GraphFiles files{
      {"dance.yaml", dance}, {"broken.yaml", "root: {bite: {ends: error}}"}, {"main.yaml", R"(
signals: [bow]
root:
  rules:
    - {when: a, do: {hide: 9}}
    - do:
        parallel:
          - look: 99
          - interruptible: {do: {walk: 99}, on: {bow: {rest: 2}}})"}};
  return files;
}

TEST(Interruption, AParallelBranchGoesOnThinking) {
  Stage stage(watchful());
  stage.step();
  stage.interrupt("dance", {{"turns", "2"}, {"song", "nip"}});
  EXPECT_EQ(stage.steps(3), "look ~walk Howl | look howl Cast0 Walk | look walk");
}

TEST(Interruption, AHigherRuleCutsItShort) {
  Stage stage(watchful());
  stage.interrupt("dance", {{"turns", "9"}});
  stage.step();
  stage.a = 1;
  EXPECT_EQ(stage.step(), "~look ~howl Hide");
  EXPECT_EQ(stage.outcome.interruption, Status::failure);
}

TEST(Interruption, ItTakesTheWholeGraphWhenNoInterruptibleNodeRuns) {
  Stage stage(watchful());
  stage.a = 1;
  stage.interrupt("dance", {{"turns", "9"}});
  EXPECT_EQ(stage.steps(2), "Hide | ~hide Howl");
}

TEST(Interruption, ItCanBeReplacedAndEnded) {
  Stage stage(watchful());
  stage.interrupt("dance", {{"turns", "9"}});
  stage.step();
  stage.interrupt("dance", {{"turns", "9"}});
  EXPECT_EQ(stage.step(), "~howl look Howl");
  end_interruption(stage, stage.state, stage.surroundings);
  EXPECT_EQ(stage.step(), "~howl look Walk");
}

TEST(Interruption, ItsErrorStopsTheAgentAndNamesItsOwnFile) {
  Stage stage(watchful());
  stage.interrupt("broken");
  EXPECT_EQ(stage.step(), "Look Bite ~look =error");
  EXPECT_EQ(stage.outcome.failed->where.file, "graphs/broken.yaml");
  EXPECT_EQ(stage.step(), "Look Walk");
}

TEST(Interruption, BadArgumentsChangeNothing) {
  Stage stage(watchful());
  stage.step();
  const std::uint64_t before = hash_state(stage.state);
  EXPECT_EQ(stage.interrupt("dance"), "the graph needs 'turns', which is a number");
  EXPECT_EQ(stage.interrupt("dance", {{"turns", "2s"}}), "'turns' must be a number, not '2s'");
  EXPECT_THAT(stage.interrupt("dance", {{"turn", "2"}}), Optional(HasSubstr("mean 'turns'")));
  EXPECT_EQ(hash_state(stage.state), before);
}

TEST(Signals, ASignalRunsTheSubgraphThatWaitsForIt) {
  Stage stage(watchful());
  stage.step();
  EXPECT_FALSE(stage.graph.send(stage.state, "damaged"));
  EXPECT_FALSE(stage.graph.send(stage.state, "nonsense"));
  EXPECT_TRUE(stage.graph.send(stage.state, "bow"));
  EXPECT_EQ(stage.steps(2), "look ~walk Rest | look rest Walk");
}

TEST(Signals, ARaisedSignalIsHeardAtTheNextTickOnly) {
  Stage stage("{signals: hey, root: {rules: [{when: event.hey, do: howl}, {do: {raise: hey}}]}}");
  EXPECT_EQ(stage.steps(3), "=success | Howl =success | =success");
}

TEST(Halt, ItTellsLeavesAndLeavesStates) {
  Stage stage("root: {machine: {states: {only: {do: {walk: 9}, exit: look}}}}");
  stage.step();
  stage.graph.halt(stage, stage.state, stage.surroundings);
  stage.graph.halt(stage, stage.state, stage.surroundings);
  EXPECT_EQ(stage.step(), "~walk Look Walk");
}

constexpr const char* boards = R"(
sets: {mood: [calm, angry]}
blackboard: {seen: 0, mood: {type: mood}}
sector: {alarms: 0}
flags: {gate_open: false}
root:
  - measure: {into: seen}
  - set: {sector.alarms: sector.alarms + seen, flag.gate_open: true}
  - condition: mood == angry)";

TEST(Blackboards, AgentsShareTheSectorsVariablesAndKeepTheirOwn) {
  Stage stage(boards);
  graph::State other = stage.graph.make_state();
  EXPECT_EQ(stage.graph.set(other, {"mood", "angry"}), std::nullopt);
  stage.x = 3;
  EXPECT_EQ(stage.graph.tick(stage, other, stage.surroundings).status, Status::success);
  EXPECT_EQ(stage.step(), "=failure");
  EXPECT_EQ(stage.variable("sector.alarms") + stage.variable("mood"), "6calm");
}

TEST(Blackboards, TheHostHearsOfAFlagOnlyWhenItChanges) {
  Stage stage(boards);
  stage.steps(3);
  EXPECT_EQ(stage.variable("flag.gate_open"), "true");
  EXPECT_EQ(stage.flags.writes, 1);
}

TEST(Blackboards, WritingToABoardThatTheHostLeftOutIsAnError) {
  Stage stage(boards);
  graph::Surroundings bare{1, stage.random};
  EXPECT_EQ(stage.graph.tick(stage, stage.state, bare).failed->path,
            "sequence/1/set/sector.alarms");
}

TEST(Blackboards, AValueSurvivesBeingStoredAsText) {
  const Stage stage("{flags: {n: 0, share: 0%, time: 0s}, root: walk}");
  const graph::Commons& commons = stage.graph.commons();
  for (const graph::Variable& flag : commons.flags)
    for (const float value : {0.0F, -3.0F, 1234567.0F, 16777216.0F, 1e9F, 1.0F / 3, 1e-7F}) {
      const float held = flag.type.type == graph::Type::duration ? std::round(value) : value;
      EXPECT_EQ(commons.parse(flag, commons.spell(flag, held)), held) << commons.spell(flag, held);
    }
}

TEST(Trace, ItShowsTheActivePathEachConditionAndWhatWasHalted) {
  Stage stage(R"(
blackboard: {fear: 30%}
root:
  rules:
    - {name: flee, when: b, do: hide}
    - {name: fight, when: a, do: [howl, bite: 9]}
    - do: {walk: 9})");
  stage.tracing = true;
  stage.step();
  stage.a = 1;
  stage.step();
  EXPECT_EQ(to_string(stage.explain()), R"(active: rules/fight/sequence/1/bite
fear = 30%
  rules: running at tick 2
  rules/flee: [false] at tick 2
  rules/fight: running [true] at tick 2
  rules/fight/sequence: running at tick 2
  rules/fight/sequence/0/howl: success at tick 2
  rules/fight/sequence/1/bite: running at tick 2
  rules/2: halted at tick 1
  rules/2/walk: halted at tick 1
)");
}

TEST(Trace, ItCanBeginAtAnyTickAndFollowsAnInterruption) {
  Stage stage(watchful());
  stage.interrupt("dance", {{"turns", "9"}});
  stage.step();
  stage.tracing = true;
  stage.step();
  EXPECT_THAT(stage.explain().active,
              ElementsAre("rules/1/parallel/0/look", "rules/1/parallel/1/interruptible",
                          "interruption/sequence/0/howl"));
  EXPECT_EQ(stage.variable("interruption/song"), "maul");
}

TEST(Hash, ItChangesWithProgressEventsAndInterruptions) {
  Stage stage(watchful());
  std::set<std::uint64_t> hashes{hash_state(stage.state)};
  for (int tick = 0; tick < 2; ++tick) {
    stage.step();
    hashes.insert(hash_state(stage.state));
  }
  stage.send("bow");
  hashes.insert(hash_state(stage.state));
  for (const char* const turns : {"2", "3"}) {
    stage.interrupt("dance", {{"turns", turns}});
    hashes.insert(hash_state(stage.state));
  }
  EXPECT_EQ(hashes.size(), 6);
}

}  // namespace
}  // namespace yonder::test
