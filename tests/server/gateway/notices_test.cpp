#include <gmock/gmock.h>

#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

struct Telling : testing::Test, Rig {
  void commit(const PlayerRecord& committed) {
    gateway.confirm({.characters = {committed}});
    runtime.advance();
  }

  FakeClient& client = join();
  client::Picture& picture = client.picture;
  PlayerRecord& record = roster.records.at(ada);
  RecordId bo = character("Bo");
};

TEST_F(Telling, TheSheetShowsWhatIsCommittedAndNoSecret) {
  record.level = 2;
  record.belongings = {.items = {{"relic", 1}, {"sword", 2}}, .worn = {"relic", "sword"}};
  record.company = {
      .party = {5}, .leader = {6}, .members = {{{6}, "Bo"}}, .invited_by = {{7}, "Cy"}};
  record.custom = {{"friend", std::int64_t{6}}, {"luck", 0.9}};
  record.last_command = 11;
  commit(record);
  EXPECT_EQ(picture.sheet.ShortDebugString(),
            R"(level: 2 items { count: 1 item_name: "relic" } items { item_id: 2 count: 2 } )"
            R"(worn_item_ids: 2 party { id: 5 leader_id: 6 members { id: 6 name: "Bo" } } )"
            R"(invitation { from { id: 7 name: "Cy" } } fields { name: "title" text: "none" } )"
            R"(fields { name: "friend" entity_id: 6 } last_command_id: 11)");
}

TEST_F(Telling, TheSheetComesFirstAndThenOnlyWhenItDiffers) {
  EXPECT_EQ(picture.sheet.level(), 1);
  int sheets = 0;
  client.after_each_message = [&] { sheets += client.last.update().has_sheet() ? 1 : 0; };
  record.location.position.x = 9;
  record.custom = {{"luck", 0.1}};
  commit(record);
  EXPECT_EQ(sheets, 0);
  record.experience = 1;
  commit(record);
  commit(record);
  EXPECT_EQ(sheets, 1);
}

TEST_F(Telling, ALateSheetFromBehindAGateOrFromAnOlderLoginIsIgnored) {
  const PlayerRecord behind = record;
  record.last_receipt = 1;
  record.experience = 50;
  commit(record);
  commit(behind);
  record.login = 0;
  record.experience = 20;
  commit(record);
  EXPECT_EQ(picture.sheet.experience(), 50);
}

TEST_F(Telling, ChatReachesItsHearersInAnySectorAndNobodyElse) {
  const FakeClient& other = join("Bo");
  in_wilds.next.chat.push_back({Channel::whisper, {9}, "Cy", "psst", ada, {{9}, ada}});
  step(in_wilds);
  ASSERT_EQ(picture.chat.size(), 1);
  EXPECT_EQ(picture.chat[0].ShortDebugString(),
            R"(channel: CHANNEL_WHISPER speaker_id: 9 speaker_name: "Cy" text: "psst" to_id: )" +
                std::to_string(ada.value));
  EXPECT_TRUE(other.picture.chat.empty());
}

TEST_F(Telling, StrikesCrowdOutNoChatAndChatHasABoundOfItsOwn) {
  in_town.place(monster(1), {street, {}});
  for (const int lines : {1, 130}) {
    client.stalled = true;
    runtime.advance(std::chrono::seconds(1));
    for (int line = 1; line <= lines; ++line)
      in_town.next.chat.push_back({.text = std::to_string(line), .hearers = {ada}});
    for (int strike = 0; strike < 500; ++strike) in_town.strike(monster(1), ada, 1);
    step(in_town);
    client.stalled = false;
    client.catch_up();
    runtime.advance();
    const v1::Update& update = client.last.update();
    EXPECT_EQ(update.chat_size(), std::min(lines, 128));
    EXPECT_EQ(update.chat_dropped(), lines - update.chat_size());
    EXPECT_EQ(picture.chat.back().text(), std::to_string(lines));
  }
}

TEST_F(Telling, ASlowClientGetsOnlyTheLatestContentsAndTrade) {
  client.stalled = true;
  runtime.advance(std::chrono::seconds(1));
  const std::int64_t updates = picture.updates;
  for (std::int64_t count = 1; count <= 50; ++count) {
    in_town.next.contents = {{ada, {3}, true, {{{"sword", count}, {ItemRef{0}, 40}}}}};
    in_town.next.trades = {{ada, {4}, TradeStage::open, count, {{"coin", count}}, {}, false, true}};
    step(in_town);
  }
  client.catch_up();
  runtime.advance();
  EXPECT_EQ(picture.updates, updates + 1);
  EXPECT_EQ(picture.contents.value().ShortDebugString(),
            "container_id: 3 wares { stack { item_id: 2 count: 50 } "
            "sells_for { currency_id: 1 amount: 40 } }");
  EXPECT_EQ(picture.trade.ShortDebugString(),
            "partner_id: 4 stage: TRADE_STAGE_OPEN revision: 50 own_offer { item_id: 1 count: 50 } "
            "they_accepted: true");
}

TEST_F(Telling, ALostSectorClosesTheContainerAndCancelsTheTrade) {
  in_town.next.contents = {{ada, {3}}};
  in_town.next.trades = {{ada, bo, TradeStage::open}};
  step(in_town);
  ASSERT_TRUE(picture.contents);
  gateway.report(town, SectorCondition::lost);
  settle();
  EXPECT_FALSE(picture.contents);
  EXPECT_EQ(picture.trade.stage(), v1::TRADE_STAGE_CANCELLED);
  EXPECT_EQ(picture.trade.partner_id(), bo.value);
}

}  // namespace
}  // namespace yonder::test
