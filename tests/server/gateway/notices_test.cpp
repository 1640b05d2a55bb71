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

struct Listening : testing::Test, Rig {
  FakeClient& join_in(const std::string& language, const std::string& name = "Ada",
                      std::int64_t login = 1) {
    FakeClient& joined = connect();
    v1::PlayRequest request;
    request.mutable_join()->set_name(name);
    request.mutable_join()->set_language(language);
    joined.send_bytes(request.SerializeAsString());
    runtime.advance();
    if (joined.ending) return joined;
    gateway.confirm(confirming(last_login_as(login)));
    in_town.place(character(name), {street, {}}).login = login;
    step(in_town);
    return joined;
  }
  void ask(std::int64_t number) {
    in_town.next.questions.push_back(
        {{.player = ada, .line = {0}, .text = "Hello", .question = number}, {{"who", "Bo"}}, 90});
    step(in_town);
  }
  void close(std::int64_t number, QuestionEnd end) {
    in_town.next.closed_questions.push_back({ada, number, end});
    step(in_town);
  }
};

TEST_F(Listening, EachStreamGetsALineInItsOwnLanguageOrElseTheWorlds) {
  const client::Picture& german = join_in("de-AT").picture;
  const client::Picture& french = join_in("fr", "Bo").picture;
  for (const RecordId player : {ada, character("Bo")}) {
    in_town.next.lines.push_back(
        {player, {5}, "Cook", {0}, "Hello", 0, {{"dish", "pie"}}, Importance::important, true});
  }
  step(in_town);
  EXPECT_EQ(german.welcome.language(), "de");
  EXPECT_EQ(german.lines.at(0).ShortDebugString(),
            R"(speaker_id: 5 speaker_name: "Cook" line_id: 1 text: "Hallo" language: "de" )"
            R"(cue: "vo/hello" parameters { key: "dish" value: "pie" } )"
            R"(importance: IMPORTANCE_IMPORTANT cuts_in: true)");
  EXPECT_THAT(french.welcome.languages(), testing::ElementsAre("en", "de"));
  EXPECT_EQ(french.lines.at(0).text(), "Hello");
  EXPECT_EQ(french.lines.at(0).language(), "en");
  for (const std::string& tag : {std::string("en_US"), std::string("de-"), std::string(36, 'a')})
    EXPECT_EQ(join_in(tag, "Cy").ending, Ending::bad_request) << tag;
}

TEST_F(Listening, ASlowClientLosesTheLeastImportantLinesAndNoQuestion) {
  FakeClient& client = join_in("");
  client.stalled = true;
  runtime.advance(std::chrono::seconds(1));
  ask(7);
  for (const Importance importance : {Importance::important, Importance::ordinary})
    in_town.next.lines.push_back({.player = ada, .line = {0}, .importance = importance});
  for (int count = 0; count < 100; ++count)
    in_town.next.lines.push_back({.player = ada, .line = {0}, .importance = Importance::chatter});
  step(in_town);
  client.catch_up();
  runtime.advance();
  EXPECT_EQ(client.last.update().events_dropped(), 70);
  EXPECT_EQ(client.picture.lines.at(0).importance(), v1::IMPORTANCE_IMPORTANT);
  EXPECT_EQ(client.picture.lines.at(1).importance(), v1::IMPORTANCE_ORDINARY);
  EXPECT_TRUE(client.picture.questions.contains(7));
}

TEST_F(Listening, AQuestionIsToldOnceToEachStreamAndSoIsItsEnd) {
  FakeClient& first = join_in("de");
  ask(7);
  ask(7);
  const v1::Question& question = first.picture.questions.at(7);
  EXPECT_EQ(question.line().text(), "Hallo");
  EXPECT_EQ(question.deadline_tick(), 90);
  EXPECT_EQ(question.answers(0).ShortDebugString(), R"(id: "wave" text: "Wink Bo zu")");
  EXPECT_EQ(question.answers(1).text(), "Leave");

  FakeClient& second = join_in("en", "Ada", 2);
  EXPECT_EQ(shards.those<command::KeepAlive>(town).back().login, 2);
  ask(7);
  EXPECT_EQ(second.picture.questions.at(7).answers(0).text(), "Wave at Bo");
  second.send(client::reply(7, "wave"));
  runtime.advance();
  EXPECT_THAT(std::get<command::Reply>(shards.those<command::Reply>(town).at(0).action),
              testing::FieldsAre(7, "wave"));
  close(7, QuestionEnd::withdrawn);
  close(8, QuestionEnd::timed_out);
  EXPECT_TRUE(second.picture.questions.empty());
  ASSERT_EQ(second.picture.closed_questions.size(), 1);
  EXPECT_EQ(second.picture.closed_questions[0].end(), v1::QUESTION_END_WITHDRAWN);
}

TEST_F(Listening, ASectorThatIsLostTakesItsQuestionsWithIt) {
  const client::Picture& picture = join_in("").picture;
  ask(7);
  gateway.report(town, SectorCondition::lost);
  settle();
  EXPECT_TRUE(picture.questions.empty());
  EXPECT_EQ(picture.closed_questions.at(0).end(), v1::QUESTION_END_ABANDONED);
}

}  // namespace
}  // namespace yonder::test
