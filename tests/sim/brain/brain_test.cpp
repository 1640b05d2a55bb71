#include <gmock/gmock.h>

#include "sim/inspect/brains.h"
#include "sim/society/flags.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A subject stands within a shot of the start, and another within a shot of the gate's far side.
Sketch with_graph(const std::string& graph, const std::string& script = "return {}") {
  Sketch sketch;
  sketch.files["graphs/subject.yaml"] = graph;
  sketch.files["graphs/pose.yaml"] =
      "parameters: {pause: 1s}\nroot: {intention: {shown_as: posing, do: {wait: pause}}}";
  sketch.files["scenarios/test.lua"] = script;
  sketch.append("scenarios.yaml", "test: {script: scenarios/test.lua}");
  sketch.append("kinds.yaml", "subject: {health: 1000, graph: subject, scenarios: [test]}");
  sketch.beyond.push_back(spawn("subject", {10, 20}));
  return sketch.add(spawn("subject", {15, 12}));
}

RecordId subject_on(const Stage& stage, const std::string& map) {
  return stage.monster(stage.map_of(stage.monster(0)) == map ? 0 : 1);
}

std::string shared(const Stage& stage, const std::string& sector, const std::string& name) {
  const SectorState& state = stage.driver.sector(stage.world->atlas.sectors.find(sector)).state();
  for (const auto& [variable, value] : inspect::shared_variables(state))
    if (variable == name) return value;
  return "";
}

std::string intention_of(const Stage& stage, RecordId id) {
  return stage.world->commons().intentions.at(stage.mirror.at(id).intention);
}

constexpr const char* counts_blows = R"(
sector: {blows: 0}
flags: {blows: 0}
root:
  rules:
    - when: event.damaged
      do: {set: {sector.blows: sector.blows + 1, flag.blows: flag.blows + 1}}
)";

TEST(SharedVariables, ASectorsOwnStayThereWhileFlagsReachEverySectorAndOutlastACrash) {
  Stage stage(with_graph(counts_blows));
  stage.use(stage.join("Ada"), "shoot", subject_on(stage, "field"));
  stage.run(1);
  EXPECT_EQ(shared(stage, "near", "sector.blows"), "1");
  EXPECT_EQ(shared(stage, "beyond", "sector.blows"), "0");
  for (const char* sector : {"near", "beyond"}) {
    stage.driver.reload(stage.world->atlas.sectors.find(sector));
    EXPECT_EQ(shared(stage, sector, "flag.blows"), "1");
    EXPECT_EQ(shared(stage, sector, "sector.blows"), "0");
  }
}

TEST(Flags, OneThatIsWrittenAtEveryTurnCostsTwoLettersASecond) {
  Stage stage(with_graph("flags: {turns: 0}\nroot: {set: {flag.turns: flag.turns + 1}}"));
  stage.join("Ada");
  std::size_t letters = 0;
  stage.driver.observer = [&](SectorRef, const Outputs&, const Changes& changes) {
    letters += changes.sent.size();
  };
  stage.run(10);
  EXPECT_LE(letters, 20);
  EXPECT_NEAR(std::stoi(shared(stage, "beyond", "flag.turns")), 48, 3);
}

TEST(Flags, CopiesAgreeInWhateverOrderTheirMailArrives) {
  const auto world = with_graph(counts_blows).load();
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random{seed};
    std::vector<FlagsRecord> copies{{.keeper = "a"}, {.keeper = "b"}, {.keeper = "c"}};
    std::vector<std::pair<std::size_t, FlagNews>> in_the_mail;
    Changes unused;
    for (int step = 0; step < 20 || !in_the_mail.empty(); ++step) {
      // The sectors' calendars disagree, and often tie.
      const Moment now{.world = *world, .time = {random.between(std::int64_t{0}, std::int64_t{3})}};
      if (step < 20 && (in_the_mail.empty() || random.below(2) == 0)) {
        FlagsRecord& writer = copies[random.below(3)];
        society::set_flag(now, writer, "blows", std::to_string(step));
        for (std::size_t to = 0; to < 3; ++to) in_the_mail.emplace_back(to, FlagNews{writer.flags});
      } else {
        std::swap(in_the_mail[random.below(in_the_mail.size())], in_the_mail.back());
        society::receive(now, unused, copies[in_the_mail.back().first], in_the_mail.back().second);
        in_the_mail.pop_back();
      }
    }
    for (const FlagsRecord& copy : copies)
      ASSERT_EQ(copy.flags.at(0).value, copies[0].flags.at(0).value) << "seed " << seed;
  }
}

TEST(Flags, AStoredValueThatNoLongerSuitsItsFlagReadsAsTheInitialOne) {
  const auto world = with_graph("flags: {mood: 30%}\nroot: succeed").load();
  const FlagsRecord copy{.flags = {{"gone", "1"}, {"mood", "true"}}};
  EXPECT_THAT(society::flag_values(*world, &copy), ElementsAre(0.3F));
}

TEST(Brains, GiveBackWhatTheyClaimedWhenTheyDieOrSleep) {
  for (const bool dies : {true, false}) {
    Stage stage(with_graph(R"(
sector: {claims: 0}
root:
  machine:
    states:
      holding:
        enter: {set: {sector.claims: sector.claims + 1}}
        exit: {set: {sector.claims: sector.claims - 1}}
)"));
    const RecordId ada = stage.join("Ada");
    stage.run(1);
    EXPECT_EQ(shared(stage, "near", "sector.claims"), "1");
    if (dies) stage.kill(subject_on(stage, "field"));
    stage.order(ada, command::Logout{});
    stage.run(dies ? 0 : 11);
    EXPECT_EQ(shared(stage, "near", "sector.claims"), "0");
  }
}

TEST(Brains, AnErrorIsReportedWithItsFileLineAndPath) {
  Stage stage(with_graph("blackboard: {n: 100000}\nroot:\n  sequence:\n    - set: {n: n * n}"));
  stage.join("Ada");
  stage.run(0.2);
  EXPECT_THAT(stage.reports.at(0),
              HasSubstr("graphs/subject.yaml:4: graph 'subject' met an error at sequence/0"));
}

TEST(Brains, ALeafThatIsHaltedLateDoesNotUndoTheOneThatDisplacedIt) {
  Stage stage(with_graph(R"(
root:
  active_selector:
    - active_sequence: [condition: self.in_combat, choose_target, close_in: 1]
    - wander: 3
)"));
  const RecordId subject = subject_on(stage, "field");
  const RecordId ada = stage.join("Ada");
  ASSERT_TRUE(stage.run_until([&] { return stage.body(subject)->state == BodyState::moving; }, 5));
  stage.use(ada, "shoot", subject);
  stage.run(0.2);
  EXPECT_EQ(stage.body(subject)->state, BodyState::moving);
  EXPECT_EQ(stage.body(subject)->motion.goal, stage.location(ada).position);
}

TEST(Brains, AGraphNamedAfterALeafHidesItEverywhereButInsideItself) {
  Stage stage(
      with_graph("root: wander")
          .append(
              "graphs/wander.yaml",
              "parameters: {radius: 1}\nroot: {intention: {shown_as: strolling, do: {repeat: {do: "
              "{force_success: wander}}}}}"));
  const RecordId subject = subject_on(stage, "field");
  stage.join("Ada");
  EXPECT_TRUE(stage.run_until([&] { return stage.body(subject)->state == BodyState::moving; }, 5));
  EXPECT_EQ(intention_of(stage, subject), "strolling");
}

TEST(Brains, TracingOneChangesNothing) {
  std::vector<std::uint64_t> hashes;
  for (const bool traced : {true, false}) {
    Stage stage(Sketch().add(spawn("wolf", {18, 12})));
    if (traced) stage.driver.trace(stage.monster());
    const RecordId ada = stage.join("Ada");
    stage.run(5);
    const SectorState& state = stage.driver.sector(stage.driver.owner_of(ada)).state();
    EXPECT_EQ(inspect::explain_brain(state, stage.monster())->nodes.empty(), !traced);
    hashes.push_back(stage.driver.hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

constexpr const char* listens = R"(
signals: [bow, ignored]
root:
  interruptible:
    do: {intention: {shown_as: at_work, do: keep_running}}
    on:
      bow: {intention: {shown_as: bowing, do: {wait: 2s}}}
)";

TEST(Directing, AScenarioInterruptsOrSignalsAndThenNormalBehaviourReturns) {
  for (const auto& [verb, shown] :
       {std::pair{"interrupt('pose', {pause = '2s'})", "posing"}, {"signal('bow')", "bowing"}}) {
    Stage stage(with_graph(listens,
                           std::string("return {damaged = function(self) self:") + verb + " end}"));
    const RecordId subject = subject_on(stage, "field");
    stage.use(stage.join("Ada"), "shoot", subject);
    stage.run(1.8);
    EXPECT_EQ(intention_of(stage, subject), shown);
    stage.run(1);
    EXPECT_EQ(intention_of(stage, subject), "at_work");
    EXPECT_THAT(stage.reports, IsEmpty());
  }
}

TEST(Directing, AnOrderThatCannotBeFollowedSaysWhy) {
  Stage stage(with_graph(listens));
  const RecordId ada = stage.join("Ada");
  const RecordId near = subject_on(stage, "field");
  const auto refusal = [&](RecordId to, Message order) {
    stage.driver.send({.to_record = to, .message = std::move(order)});
    stage.driver.settle();
    return stage.acts.back().refusal;
  };
  EXPECT_THAT(refusal(near, InterruptOrder{{}, "poze"}), HasSubstr("did you mean 'pose'?"));
  EXPECT_THAT(refusal(near, InterruptOrder{{}, "pose", {{"pause", "3"}}}), HasSubstr("pause"));
  EXPECT_THAT(refusal(near, SignalOrder{{}, "ignored"}), HasSubstr("does not listen"));
  EXPECT_THAT(refusal(ada, SignalOrder{{}, "bow"}), HasSubstr("no graph"));
  EXPECT_THAT(refusal(subject_on(stage, "beyond"), SignalOrder{{}, "bow"}), HasSubstr("far"));
  EXPECT_EQ(refusal(near, SignalOrder{{}, "bow"}), "");
  stage.kill(near);
  EXPECT_THAT(refusal(near, SignalOrder{{}, "bow"}), HasSubstr("dead"));
}

}  // namespace
}  // namespace yonder::test
