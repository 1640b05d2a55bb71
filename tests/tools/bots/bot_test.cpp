#include "tools/bots/bot.h"

#include <gtest/gtest.h>

#include "tests/tools/bots/parse.h"
#include "tools/bots/tally.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

struct Bots : testing::Test {
  Bots() {
    tell(R"(welcome { character_id: 1 ticks_per_second: 20 skill_ids: 1 respawn_after_ms: 500
                      definitions { skills { id: 1 range_m: 2 cooldown_ticks: 20 hostile: true } } })");
    tell(R"(update { presence: PRESENCE_IN_SECTOR own { condition { health: 50 } }
                     map { name: "field" view_m: 40 bounds { max { x: 99 z: 99 } }
                           portals { id: 7 entry { x: 30 } reach_m: 1.5 } } })");
  }

  void tell(const std::string& text) { client::apply(parse<v1::PlayResponse>(text), picture); }
  void show_monster(int id, int x_m) {
    const std::string number = std::to_string(id);
    tell("update { presence: PRESENCE_IN_SECTOR appeared { type: ENTITY_TYPE_MONSTER handle: " +
         number + " id: " + number + " x_cm: " + std::to_string(100 * x_m) + " } }");
  }
  std::string decide(Elapsed now, v1::RefusalReason refusal = {}) {
    return bot.decide(picture, now, refusal).value_or(v1::Command{}).ShortDebugString();
  }

  client::Picture picture;
  Bot bot{1};
};

TEST_F(Bots, ABotWalksToTheNearestMonsterAndStrikesAtItsSkillsPace) {
  show_monster(2, 20);
  show_monster(3, 10);
  EXPECT_EQ(decide(0ms), "move_to { goal { x: 10 } }");
  picture.own.mutable_position()->set_x(9);
  EXPECT_EQ(decide(1000ms), "use_skill { skill_id: 1 target_id: 3 }");
  picture.own.add_cooldowns()->set_skill_id(1);
  EXPECT_EQ(decide(1500ms), "");
  picture.own.clear_cooldowns();
  EXPECT_EQ(decide(2200ms), "use_skill { skill_id: 1 target_id: 3 }");
}

TEST_F(Bots, ABotRepliesToAQuestionOnceAtMostAndWithAnyOfItsAnswers) {
  std::map<std::string, int> counts;
  Elapsed now{};
  for (int number = 1; number <= 40; ++number) {
    picture.questions = {
        {number, parse<v1::Question>(R"(answers { id: "a" } answers { id: "b" })")}};
    std::string answers;
    for (const Elapsed end = now + 4s; now < end; now += 100ms) {
      const v1::Reply reply = bot.decide(picture, now, {}).value_or(v1::Command{}).reply();
      if (reply.question_number() == number) answers += reply.answer_id();
    }
    ++counts[answers];
  }
  EXPECT_EQ(counts.size(), 3);
  EXPECT_EQ(counts[""] + counts["a"] + counts["b"], 40);
}

TEST_F(Bots, ABotTalksToWhatIsWithinItsKindsTalkRange) {
  picture.welcome.MergeFrom(parse<v1::Welcome>("definitions { kinds { id: 1 talk_m: 1000 } }"));
  tell(R"(update { presence: PRESENCE_IN_SECTOR
      appeared { type: ENTITY_TYPE_PERSON handle: 1 id: 5 condition { kind_id: 1 } y_cm: 50000 }
      appeared { type: ENTITY_TYPE_PERSON handle: 2 id: 6 condition { kind_id: 2 } y_cm: 50000 } })");
  std::set<std::uint64_t> targets;
  for (Elapsed now{}; now < 200s; now += 100ms)
    targets.insert(bot.decide(picture, now, {}).value_or(v1::Command{}).talk().target_id());
  EXPECT_EQ(targets, (std::set<std::uint64_t>{0, 5}));
}

TEST_F(Bots, ABotHealsItselfOnlyWhenItIsHurtAndHasTheEnergy) {
  picture.welcome.MergeFrom(parse<v1::Welcome>(
      "skill_ids: 2 definitions { skills { id: 2 kind: SKILL_KIND_HEAL cost: 5 } }"));
  show_monster(3, 1);
  picture.own = parse<v1::Own>("energy: 5 condition { health: 50 full_health: 50 }");
  EXPECT_EQ(decide(0ms), "use_skill { skill_id: 1 target_id: 3 }");
  picture.own.mutable_condition()->set_health(10);
  EXPECT_EQ(decide(100ms), "use_skill { skill_id: 2 }");
  picture.own.set_energy(4);
  EXPECT_EQ(decide(200ms), "use_skill { skill_id: 1 target_id: 3 }");
}

TEST_F(Bots, ABotPlaysOnWhenAReloadTakesItsSkillsAndWhatItWears) {
  show_monster(3, 1);
  EXPECT_EQ(decide(0ms), "use_skill { skill_id: 1 target_id: 3 }");
  tell(R"(update { presence: PRESENCE_IN_SECTOR
      welcome { character_id: 1 definitions { items { id: 7 slot: "hand" } } }
      sheet { items { item_id: 7 count: 1 } worn_item_ids: 6 } })");
  std::set<std::string> decided;
  for (auto now = 100ms; now < 5s; now += 100ms) decided.insert(decide(now));
  EXPECT_TRUE(decided.contains("equip { item_id: 7 }"));
  EXPECT_FALSE(decided.contains("use_skill { skill_id: 1 target_id: 3 }"));
}

TEST_F(Bots, ABotSellsWhatItCanSpareAndBuysWhatItCanAfford) {
  picture.welcome.MergeFrom(parse<v1::Welcome>(R"(limits { container_reach_m: 3 }
      definitions { items { id: 1 currency: true } items { id: 2 } items { id: 3 } })"));
  tell(R"(update { presence: PRESENCE_IN_SECTOR
      sheet { items { item_id: 1 count: 9 } items { item_id: 2 count: 4 } }
      appeared { handle: 1 id: 5 type: ENTITY_TYPE_CONTAINER container_sort: CONTAINER_SORT_SHOP } })");
  EXPECT_EQ(decide(0ms), "open { container_id: 5 }");
  picture.contents = parse<v1::Contents>(R"(container_id: 5
      wares { stack { item_id: 2 count: 1 } sells_for { currency_id: 1 amount: 10 } buys_for { amount: 3 } }
      wares { stack { item_id: 3 count: 1 } sells_for { currency_id: 1 amount: 9 } })");
  EXPECT_EQ(decide(100ms), "sell { container_id: 5 item_id: 2 count: 1 at_least: 3 }");
  EXPECT_EQ(decide(200ms), "buy { container_id: 5 item_id: 3 count: 1 at_most: 9 }");
  EXPECT_TRUE(decide(300ms).starts_with("move_to"));
}

TEST_F(Bots, ABotStandsForATradeAndGivesUpOnOneThatDragsOn) {
  picture.trade = parse<v1::Trade>("partner_id: 8 stage: TRADE_STAGE_ASKED");
  EXPECT_EQ(decide(0ms), "propose_trade { partner_id: 8 }");
  picture.trade = parse<v1::Trade>("stage: TRADE_STAGE_OPEN revision: 4 their_offer { count: 1 }");
  EXPECT_EQ(decide(100ms), "stop { }");
  EXPECT_EQ(decide(200ms), "offer_in_trade { }");
  EXPECT_EQ(decide(300ms), "accept_trade { revision: 4 }");
  EXPECT_EQ(decide(400ms), "");
  EXPECT_EQ(decide(6s), "cancel_trade { }");
}

TEST_F(Bots, ABotShunsWhatItIsRefusedAndWhatItGetsNoCloserTo) {
  for (const int id : {2, 3, 4}) show_monster(id, 10 * (id - 1));
  EXPECT_EQ(decide(0ms), "move_to { goal { x: 10 } }");
  decide(100ms, v1::REFUSAL_REASON_UNREACHABLE);
  EXPECT_EQ(decide(500ms), "move_to { goal { x: 20 } }");
  EXPECT_EQ(decide(3000ms), "move_to { goal { x: 30 } }");
}

TEST_F(Bots, ABotExploresAndInTimeLeavesByAPortal) {
  EXPECT_TRUE(decide(0s).starts_with("move_to"));
  EXPECT_EQ(decide(30s), "move_to { goal { x: 30 } }");
  picture.own.mutable_position()->set_x(29);
  EXPECT_EQ(decide(31s), "use_portal { portal_id: 7 }");
}

TEST_F(Bots, ADeadBotRespawnsOnceItsWaitIsOver) {
  picture.own.mutable_condition()->set_state(v1::BODY_STATE_DEAD);
  EXPECT_EQ(decide(0s), "");
  picture.time_ms = 500;
  EXPECT_EQ(decide(1s), "respawn { }");
}

TEST_F(Bots, AnUpdateThatContradictsThePictureIsAnError) {
  show_monster(2, 1);
  tell("update { last_sequence: 5 }");
  for (const std::string fields :
       {"gone: 9", "changed { handle: 9 }", "appeared { handle: 2 }", "moves { handles: 2 }"})
    EXPECT_THROW(tell("update { last_sequence: 5 " + fields + " }"), std::runtime_error) << fields;
  EXPECT_THROW(tell("update { last_sequence: 4 }"), std::runtime_error);
}

TEST_F(Bots, ABotThatOnlyCrossesGoesStraightToTheNearestGateAndTriesAgainWhenItIsFull) {
  bot = Bot(1, Bot::Aim::crossing);
  picture.map.MergeFrom(parse<v1::Map>(R"(
      portals { id: 8 entry { x: 90 } reach_m: 1.5 type: PORTAL_TYPE_GATE }
      portals { id: 9 entry { x: 60 } reach_m: 1.5 type: PORTAL_TYPE_GATE })"));
  show_monster(2, 1);
  EXPECT_EQ(decide(0s), "move_to { goal { x: 60 } }");
  picture.own.mutable_position()->set_x(60);
  EXPECT_EQ(decide(1s), "use_portal { portal_id: 9 }");
  decide(1100ms, v1::REFUSAL_REASON_SECTOR_FULL);
  EXPECT_EQ(decide(2s), "move_to { goal { x: 90 } }");
}

TEST(Latency, APercentileIsTheTimeWithinWhichThatShareWasAnswered) {
  client::Durations times;
  EXPECT_EQ(percentile_ms(times, 0.99), 0);
  for (int ms = 1; ms <= 200; ++ms) times.emplace_back(1000 * ms);
  EXPECT_EQ(percentile_ms(times, 0.5), 100);
  EXPECT_EQ(percentile_ms(times, 0.99), 198);
}

}  // namespace
}  // namespace yonder::bots
