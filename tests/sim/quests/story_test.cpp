// Stages, objectives, dialogue and rewards.
#include <map>

#include "sim/inspect/leftovers.h"
#include "tests/sim/quests/parish.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* errand_tale = R"(
title: Errand
sector: near
fails: cold
cast:
  friend: {from: miller, if_dead: fail}
stages:
  hunt:
    text: Hunt.
    objectives:
      dummies: {kill: dummy, count: 2, text: Kill two}
      camp: {reach: camp, text: See the camp, clue: ashes}
    give: {letter: 1}
    stage: deliver
  deliver:
    text: Deliver.
    objectives:
      letter: {bring: {letter: 1}, to: friend, text: "Give it to {friend}", say: "Thanks, {player}."}
      report: {talk: keeper, text: Report}
    end: done
clues: {ashes: Still warm.}
dialogue:
  offer:
    with: keeper
    offer: true
    say: Will you?
    choices:
      yes: {text: Yes., begin: true, then: briefing}
      bribe: {text: Here., take: {coin: 5}}
      boast: {text: Easy., when: player.level > 5}
      no: No.
  briefing: {say: "It is for {friend}."}
  heir:
    with: keeper
    during: hunt
    when: has_predecessor(keeper)
    say: "I am {self}. {keeper.predecessor} died of {keeper.predecessor.cause} in the {keeper.predecessor.died_in}, {keeper.predecessor.died_on} {keeper.predecessor.died_at}."
endings:
  done: {text: Done., success: true, give: {coin: 7}}
  cold: {text: Cold.})";

Sketch errand_parish(const std::string& tale = errand_tale) {
  return parish(tale).add(spawn("dummy", {10, 16}, 2));
}

struct Story : testing::Test {
  Story() { stage.run(1); }

  void accept() {
    ASSERT_EQ(stage.talk(ada, ann), "Will you?");
    ASSERT_EQ(stage.reply(ada, "yes"), Refusal::none);
  }

  void hunt() {
    stage.walk(ada, 10, 12);
    stage.slay(ada, stage.monster(0));
    stage.slay(ada, stage.monster(1));
    stage.cross(ada, "field#2");
    stage.walk(ada, 13, 17);
    stage.run(1);
    stage.cross(ada, "beyond#1");
  }

  std::vector<std::string> steps_told() const {
    std::map<std::int64_t, std::string> by_number;
    for (const auto& [player, it] : stage.receipts)
      if (const auto* step = std::get_if<receipt::QuestChanged>(&it.event))
        by_number[it.number] = step->name;
    std::vector<std::string> names;
    names.reserve(by_number.size());
    for (const auto& [number, name] : by_number) names.push_back(name);
    return names;
  }

  Parish stage{errand_parish()};
  RecordId ada = stage.join("ada");
  RecordId ann = stage.person("ann");
};

TEST_F(Story, GoesThroughItsStagesAcrossSectorsAndACrashAndPaysOnce) {
  accept();
  EXPECT_EQ(stage.lines.back().text, "It is for mia.");
  hunt();
  EXPECT_EQ(stage.entry(ada).stage, "deliver");
  stage.mirror.clear();
  stage.driver.reload(stage.driver.owner_of(ada));
  stage.run(1);
  EXPECT_EQ(stage.talk(ada, stage.person("mia")), "Thanks, ada.");
  EXPECT_EQ(stage.holds(ada, "letter"), 0);
  stage.talk(ada, ann);
  EXPECT_EQ(stage.entry(ada).ending, "done");
  EXPECT_THAT(steps_told(), ElementsAre("", "hunt", "dummies", "camp", "ashes", "deliver", "letter",
                                        "report", "done"));
  EXPECT_EQ(stage.order(ada, command::Talk{ann}), Refusal::nothing_to_say);
  EXPECT_EQ(stage.start(ada), "they have succeeded in it already");
  EXPECT_EQ(stage.holds(ada, "coin"), 7);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Story, OffersOnlyTheChoicesThatSuitAndTakesNoOther) {
  stage.talk(ada, ann);
  EXPECT_EQ(stage.reply(ada, "boast"), Refusal::unknown_answer);
  EXPECT_EQ(stage.refusals.back().detail, "the question's answers are yes, no");
  EXPECT_EQ(stage.reply(ada, "no"), Refusal::none);
  EXPECT_EQ(stage.reply(ada, "yes"), Refusal::no_question);
  EXPECT_THAT(stage.stored<PlayerRecord>(ada).journal, IsEmpty());
}

TEST_F(Story, IsNotOfferedWhenNobodyCanBeCastAndNotBegunIfTheyDieMeanwhile) {
  stage.talk(ada, ann);
  stage.kill(stage.person("mia"));
  EXPECT_EQ(stage.reply(ada, "yes"), Refusal::no_question);
  EXPECT_EQ(stage.order(ada, command::Talk{ann}), Refusal::nothing_to_say);
}

TEST_F(Story, AReplyNeedsItsSpeakerAliveAndNear) {
  stage.talk(ada, ann);
  stage.walk(ada, 70, 12);
  EXPECT_EQ(stage.reply(ada, "yes"), Refusal::out_of_range);
  stage.talk(ada, ann);
  stage.kill(ann);
  EXPECT_EQ(stage.reply(ada, "yes"), Refusal::invalid_target);
}

TEST_F(Story, TheGiversSuccessorCarriesOnAndTellsHowSheDied) {
  accept();
  stage.driver.send({.to_record = ann, .message = KillOrder{.cause = "an oyster"}});
  stage.run(20);
  const std::string hour = to_string(stage.driver.ledger().at(0).at).substr(6);
  EXPECT_EQ(stage.talk(ada, stage.person("tom")),
            "I am tom. ann died of an oyster in the inn, Monday " + hour + ".");
  hunt();
  stage.talk(ada, stage.person("mia"));
  stage.talk(ada, stage.person("tom"));
  EXPECT_EQ(stage.entry(ada).ending, "done");
}

TEST_F(Story, NoParameterIsNamedForAPart) {
  accept();
  EXPECT_THAT(stage.lines.back().parameters, ElementsAre(testing::Pair("p0", "mia")));
}

TEST_F(Story, AbandonedItStartsAfresh) {
  accept();
  stage.slay(ada, stage.monster(0));
  EXPECT_EQ(stage.entry(ada).headway.at(0).count, 1);
  EXPECT_EQ(stage.order(ada, command::AbandonQuest{"tale"}), Refusal::none);
  EXPECT_EQ(stage.order(ada, command::AbandonQuest{"tale"}), Refusal::unknown_target);
  accept();
  EXPECT_THAT(stage.entry(ada).headway, IsEmpty());
}

TEST_F(Story, AQuestThatContentLosesIsKeptAndReportedAndGoesOnWhenItReturns) {
  accept();
  stage.adopt(errand_parish(""));
  stage.run(1);
  const std::vector<Leftover> left = inspect::leftovers(stage.state_of(ada));
  ASSERT_EQ(left.size(), 1);
  EXPECT_EQ(left[0].name, "tale");
  stage.adopt(errand_parish());
  hunt();
  EXPECT_EQ(stage.entry(ada).stage, "deliver");
}

TEST_F(Story, AReloadWithdrawsAnOpenChoice) {
  stage.talk(ada, ann);
  stage.adopt(errand_parish());
  EXPECT_EQ(stage.reply(ada, "yes"), Refusal::no_question);
  accept();
}

constexpr const char* escort_tale = R"(
title: Escort
lasts: 8 game hours
fails: late
stages:
  road: {text: Go., objectives: {walk: {escort: carter, from: inn, to: camp, text: Walk}}, end: there}
endings: {there: {text: There., success: true}, late: {text: Late.}})";

TEST(Escort, KeepsUpThroughAGate) {
  Parish stage(parish(escort_tale));
  stage.wait_until(oclock(12) - 5 * game_minute);
  const RecordId ada = stage.join("ada", 22, 12);
  const RecordId cal = stage.person("cal");
  ASSERT_EQ(stage.start(ada), "");
  while (stage.entry(ada).is_open()) {
    if (stage.map_of(ada) != stage.map_of(cal)) stage.cross(ada, "field#2");
    stage.go_to(ada, cal);
  }
  EXPECT_EQ(stage.entry(ada).ending, "there");
}

TEST(Escort, DoesNotCountForOneWhoWaitsAtTheOtherEnd) {
  Parish stage(parish(escort_tale));
  stage.wait_until(oclock(11));
  const RecordId ada = stage.join("ada", 22, 12);
  ASSERT_EQ(stage.start(ada), "");
  stage.run(1);
  stage.cross(ada, "field#2");
  stage.walk(ada, 13, 17);
  stage.run_until([&] { return !stage.entry(ada).is_open(); }, 500);
  EXPECT_EQ(stage.place_of(stage.person("cal")), "camp");
  EXPECT_EQ(stage.entry(ada).ending, "late");
}

TEST(Stages, ThatLeadRoundInARingAreCutShortAndReported) {
  Parish stage(
      parish("title: Ring\nstages: {a: {text: A, stage: b}, b: {text: B, stage: a}}\nendings: {e: "
             "{text: E}}"));
  EXPECT_EQ(stage.start(stage.join("ada")), "");
  EXPECT_THAT(stage.reports, ElementsAre("the stages of quest 'tale' lead round in a ring"));
}

}  // namespace
}  // namespace yonder::test
