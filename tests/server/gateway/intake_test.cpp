#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <set>

#include "server/gateway/wire.h"
#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

v1::Command parse(const std::string& text) {
  v1::Command command;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &command)) << text;
  return command;
}

struct Intake : testing::Test, Rig {
  // What reaches the sector, as a recording would have it.
  std::string passed_on(const v1::Command& command) {
    shards.commands.clear();
    client.send(command);
    runtime.advance();
    return encode(*world, Inputs{.commands = shards.commands[town]});
  }
  v1::RefusalReason answer_to(const v1::Command& command) {
    const std::uint64_t sequence = client.send(command);
    settle();
    return client.refusal(sequence);
  }

  FakeClient& client = join();
};

TEST_F(Intake, EveryActionReachesTheSectorWithItsValues) {
  const std::string self = std::to_string(ada.value);
  const std::vector<std::pair<v1::Command, std::string>> cases{
      {client::open(5), R"("open":{"container":5})"},
      {client::take(5, 2, 3), R"("take":{"container":5,"count":3,"item":"sword"})"},
      {client::put(5, 1, 4), R"("put":{"container":5,"count":4,"item":"coin"})"},
      {client::drop(2, 1), R"("drop":{"count":1,"item":"sword"})"},
      {client::use_item(2, 6), R"("use_item":{"item":"sword","target":6})"},
      {client::equip(2), R"("equip":{"item":"sword"})"},
      {client::unequip(2), R"("unequip":{"item":"sword"})"},
      {client::buy(5, 2, 1, 40), R"("buy":{"at_most":40,"container":5,"count":1,"item":"sword"})"},
      {client::sell(5, 2, 1, 9), R"("sell":{"at_least":9,"container":5,"count":1,"item":"sword"})"},
      {client::propose_trade(6), R"("propose_trade":{"partner":6})"},
      {client::offer_in_trade({{1, 7}}), R"("items":[{"count":7,"item":"coin"}])"},
      {client::accept_trade(8), R"("accept_trade":{"revision":8})"},
      {client::cancel_trade(), R"("cancel_trade")"},
      {client::chat(v1::CHANNEL_SECTOR, "hé"), R"("channel":3,"text":"hé")"},
      {client::whisper(ada.value, "x"), R"("channel":1,"text":"x","to":)" + self},
      {client::invite("ＡＤＡ"), R"("invite":{"player":)" + self},
      {client::answer_invitation(true), R"("answer_invitation":{"accept":true})"},
      {client::leave_party(), R"("leave_party")"},
      {client::expel(6), R"("expel":{"player":6})"},
      {client::promote(6), R"("promote":{"player":6})"}};
  for (const auto& [command, recorded] : cases)
    EXPECT_THAT(passed_on(command), HasSubstr(recorded));
}

TEST_F(Intake, ACommandKeepsItsIdAndItsTick) {
  passed_on(client::with_id(41, client::at_tick(900, client::stop())));
  EXPECT_EQ(shards.commands[town].at(0).id, 41);
  EXPECT_EQ(shards.commands[town].at(0).at_tick, 900);
}

TEST_F(Intake, ArgumentsBecomeWhatTheirParametersAre) {
  passed_on(parse(R"(perform { command_id: 1 arguments { name: "item" item_id: 2 }
      arguments { name: "to" entity_id: 6 } arguments { name: "weight" integer: 2 } })"));
  EXPECT_EQ(std::get<command::Custom>(shards.commands[town].at(0).action).arguments,
            (std::vector<NamedDatum>{
                {"item", std::string("sword")}, {"to", std::int64_t{6}}, {"weight", 2.0}}));
}

TEST_F(Intake, AWrongValueIsRefusedAndReachesNoSector) {
  shards.commands.clear();
  const auto gift = [](const std::string& argument) {
    return parse("perform { command_id: 1 arguments { " + argument + " } }");
  };
  for (const v1::Command& command :
       {client::with_id(-1, client::stop()),
        client::at_tick(-1, client::stop()),
        client::take(5, 1, 0),
        client::drop(1, -1),
        client::put(5, 1, max_item_count + 1),
        client::buy(5, 2, 1, -1),
        client::sell(5, 2, 1, -1),
        client::offer_in_trade({{1, 0}}),
        client::offer_in_trade({{1, 1}, {1, 1}}),
        client::offer_in_trade(std::vector<client::ItemCount>(17)),
        client::chat({}, "x"),
        client::chat(v1::CHANNEL_SAY, ""),
        client::chat(v1::CHANNEL_SAY, "a\x1b[2J"),
        client::chat(v1::CHANNEL_WHISPER, "x"),
        parse("invite {}"),
        parse(R"(chat { channel: CHANNEL_SAY text: "x" to { name: "Ada" } })"),
        gift(R"(name: "to" integer: 6)"),
        gift(R"(name: "to")"),
        gift(R"(name: "too" entity_id: 6)"),
        gift(R"(name: "weight" number: nan)"),
        gift(R"(name: "note" text: "\n")"),
        gift(R"(name: "to" entity_id: 6 } arguments { name: "to" entity_id: 7)")})
    EXPECT_EQ(answer_to(command), v1::REFUSAL_REASON_MALFORMED) << command.ShortDebugString();
  EXPECT_EQ(answer_to(client::equip(3)), v1::REFUSAL_REASON_UNKNOWN_ITEM);
  EXPECT_EQ(answer_to(gift(R"(name: "item" item_id: 0)")), v1::REFUSAL_REASON_UNKNOWN_ITEM);
  EXPECT_EQ(answer_to(client::perform(2)), v1::REFUSAL_REASON_UNKNOWN_COMMAND);
  EXPECT_EQ(answer_to(client::expel(1ULL << 63)), v1::REFUSAL_REASON_UNKNOWN_TARGET);
  EXPECT_EQ(answer_to(client::chat(v1::CHANNEL_SAY, std::string(256, 'x'))),
            v1::REFUSAL_REASON_OVERSIZED);
  EXPECT_EQ(answer_to(client::chat(v1::CHANNEL_SAY, std::string(513, 'x'))),
            v1::REFUSAL_REASON_OVERSIZED);
  EXPECT_EQ(shards.commands[town].size(), shards.those<command::KeepAlive>(town).size());
}

TEST_F(Intake, OnlyAPlayerWhoIsConnectedCanBeWhisperedToOrInvited) {
  const auto expect_answers = [&](v1::RefusalReason reason) {
    for (const client::Addressee& bo :
         {client::Addressee("bo"), client::Addressee(character("Bo").value)}) {
      EXPECT_EQ(answer_to(client::whisper(bo, "x")), reason);
      EXPECT_EQ(answer_to(client::invite(bo)), reason);
    }
  };
  expect_answers(v1::REFUSAL_REASON_UNKNOWN_TARGET);
  join("Bo", 1);
  const FakeClient& later = join("Bo", 2);
  expect_answers(v1::REFUSAL_REASON_UNSPECIFIED);
  gateway.closed(later.id);
  expect_answers(v1::REFUSAL_REASON_UNKNOWN_TARGET);
}

TEST_F(Intake, ASectorsDetailIsTheExplanation) {
  const std::uint64_t sequence = client.send(client::perform(1));
  runtime.advance();
  in_town.next.refusals.push_back({ada, 1, sequence, Refusal::declined, "Not today"});
  step(in_town);
  EXPECT_EQ(client.refusal(sequence), v1::REFUSAL_REASON_DECLINED);
  EXPECT_EQ(client.picture.refusal(sequence)->explanation(), "Not today");
}

TEST(Refusals, EachHasAReasonOfItsOwn) {
  std::set<v1::RefusalReason> reasons{v1::REFUSAL_REASON_UNSPECIFIED};
  for (int number = 1; number <= static_cast<int>(Refusal::muted); ++number)
    EXPECT_TRUE(reasons.insert(wire::reason_of(static_cast<Refusal>(number))).second) << number;
}

}  // namespace
}  // namespace yonder::test
