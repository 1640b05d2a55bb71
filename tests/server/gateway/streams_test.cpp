#include <gmock/gmock.h>

#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

struct Streams : testing::Test, Rig {
  PlayerReceipt numbered(std::int64_t number) const { return {ada, {.number = number}}; }
};

std::vector<std::int64_t> receipt_numbers(const FakeClient& client) {
  std::vector<std::int64_t> numbers;
  numbers.reserve(client.picture.receipts.size());
  for (const v1::Receipt& receipt : client.picture.receipts) numbers.push_back(receipt.number());
  return numbers;
}

TEST_F(Streams, JoiningEnrolsTheCharacterAndMailsItALogin) {
  const FakeClient& client = ask_to_join("Åda 李");
  const PlayerRecord& record = roster.records.at(character("Åda 李"));
  EXPECT_EQ(record.name, "Åda 李");
  EXPECT_EQ(record.account, "tester");
  EXPECT_EQ(last_login_as(1).player, character("Åda 李"));
  EXPECT_EQ(shards.followed[character("Åda 李")], 1);
  EXPECT_EQ(client.last_bytes, 0);
}

TEST_F(Streams, TheWelcomeGivesTheNamesBehindIds) {
  const client::Picture& picture = join().picture;
  const v1::Definitions& definitions = picture.welcome.definitions();
  EXPECT_EQ(picture.welcome.character_id(), ada.value);
  EXPECT_EQ(picture.welcome.ticks_per_second(), 20);
  EXPECT_EQ(picture.welcome.calendar().rate(), 60);
  EXPECT_EQ(definitions.kinds(1).name(), "beast");
  EXPECT_EQ(definitions.stats(1).name(), "damage");
  EXPECT_EQ(definitions.statuses(0).traits(0), "rooted");
  EXPECT_EQ(definitions.items(1).ShortDebugString(),
            R"(id: 2 name: "sword" stack: 1 slot: "hand" modifiers { stat_id: 2 add: 4 } level: 1 )"
            R"(price { currency_id: 1 amount: 40 })");
  EXPECT_EQ(definitions.commands(0).parameters(1).type(), v1::VALUE_TYPE_ITEM);
  EXPECT_EQ(definitions.commands(0).parameters(3).most(), max_datum_bytes);
  EXPECT_EQ(definitions.commands(0).parameters(2).fallback().number(), 1.5);
  EXPECT_THAT(picture.welcome.experience_curve(), ElementsAre(100, 250));
  EXPECT_EQ(picture.welcome.limits().channels(3).channel(), v1::CHANNEL_SECTOR);
  EXPECT_EQ(definitions.activities(0).name(), "sweeping");
  EXPECT_EQ(definitions.lines(0).name(), "greeting");
  ASSERT_EQ(picture.welcome.skill_ids_size(), 1);
  EXPECT_EQ(picture.skill(picture.welcome.skill_ids(0))->ShortDebugString(),
            R"(id: 2 name: "slash" range_m: 3 cast_ticks: 4 cooldown_ticks: 20 )"
            R"(kind: SKILL_KIND_ATTACK hostile: true)");
}

TEST_F(Streams, TheWelcomeDescribesTheCharactersOwnKind) {
  const v1::Welcome& welcome = ask_to_join("Ada").picture.welcome;
  roster.records[ada].kind = world->kinds.find("otter");
  roster.records[ada].looks = "AP8=";
  gateway.confirm(confirming(last_login_as(1)));
  settle();
  EXPECT_EQ(welcome.kind_id(), 3);
  EXPECT_EQ(welcome.run_m_per_s(), 6);
  EXPECT_THAT(welcome.skill_ids(), ElementsAre(1));
  EXPECT_THAT(welcome.areas(), ElementsAre(v1::AREA_GROUND, v1::AREA_WATER, v1::AREA_SAFE));
  EXPECT_EQ(welcome.looks(), std::string("\0\xff", 2));
}

TEST_F(Streams, ABodyThatLingersIsLoggedOutOnceAndCanBeTakenBack) {
  FakeClient& client = join();
  client.send_no_more();
  settle();
  EXPECT_EQ(client.ending, Ending::finished);
  in_town.next.gone.push_back({.player = ada, .login = 1, .logged_out = true});
  for (int tick = 0; tick < 60; ++tick) step(in_town);
  EXPECT_TRUE(join("Ada", 2).picture.in_sector());
  EXPECT_EQ(shards.those<command::Logout>(town).size(), 1);
}

TEST_F(Streams, ABadNameEndsTheStreamAndStoresNothing) {
  for (const std::string& name :
       std::vector<std::string>{"", " Ada", "Ada ", "Ada\u3000", "A\nda", std::string("A\0da", 4),
                                std::string(65, 'a')}) {
    const FakeClient& client = ask_to_join(name);
    EXPECT_EQ(client.ending, Ending::bad_request) << name;
    EXPECT_THAT(client.explanation, HasSubstr("the name"));
  }
  EXPECT_TRUE(roster.records.empty());
  EXPECT_FALSE(ask_to_join(std::string(64, 'a')).ending);
}

TEST_F(Streams, TheFirstMessageMustBeAJoin) {
  FakeClient& commanding = connect();
  FakeClient& babbling = connect();
  FakeClient& leaving = connect();
  commanding.send(client::stop());
  babbling.send_bytes("\xff\xff\xff");
  leaving.send_no_more();
  settle();
  EXPECT_THAT(commanding.explanation, HasSubstr("must be a join"));
  EXPECT_THAT(babbling.explanation, HasSubstr("no yonder.v1.PlayRequest"));
  EXPECT_THAT(leaving.explanation, HasSubstr("before its join"));
}

TEST_F(Streams, EveryWaitHasAnEnd) {
  const FakeClient& adrift = join();
  in_town.send_off(ada);
  step(in_town);
  const FakeClient& silent = connect();
  const FakeClient& unanswered = ask_to_join("Bo");
  runtime.advance(9s);
  EXPECT_FALSE(silent.ending);
  runtime.advance(2s);
  EXPECT_EQ(silent.ending, Ending::too_late);
  EXPECT_FALSE(unanswered.ending);
  runtime.advance(20s);
  EXPECT_EQ(unanswered.ending, Ending::unavailable);
  EXPECT_FALSE(adrift.ending);
  runtime.advance(30s);
  EXPECT_EQ(adrift.explanation, "no sector took the character within 60 s");
}

TEST_F(Streams, AClientThatNeverReadsIsLoggedOutAndCut) {
  FakeClient& client = join();
  client.stalled = true;
  runtime.advance(32s);
  EXPECT_EQ(client.ending, Ending::stalled);
  EXPECT_EQ(shards.those<command::Logout>(town).size(), 1);
  EXPECT_FALSE(client.was_cut);
  runtime.advance(5s);
  EXPECT_TRUE(client.was_cut);
}

TEST_F(Streams, ADatabaseErrorEndsTheJoinWithoutItsDetails) {
  store.before_sending = [] { throw StoreUnavailable("host db.internal is down"); };
  const FakeClient& client = ask_to_join("Ada");
  EXPECT_EQ(client.ending, Ending::unavailable);
  EXPECT_THAT(client.explanation, Not(HasSubstr("db.internal")));
  store.before_sending = [] { throw StoreRefused("no"); };
  EXPECT_EQ(ask_to_join("Ada").ending, Ending::failed);
}

TEST(StreamLimit, AFullGatewayTakesAStreamOnceAnotherHasClosed) {
  Rig rig({.streams = 2});
  const FakeClient& first = rig.connect();
  rig.connect();
  EXPECT_EQ(rig.connect().ending, Ending::full);
  rig.gateway.closed(first.id);
  EXPECT_FALSE(rig.connect().ending);
}

TEST_F(Streams, AStatusMayComeBeforeItsLoginIsAccepted) {
  const FakeClient& client = ask_to_join("Ada");
  in_town.place(ada, {street, {}}).login = 1;
  step(in_town);
  EXPECT_EQ(client.last_bytes, 0);
  gateway.confirm(confirming(last_login_as(1)));
  step(in_town);
  EXPECT_TRUE(client.picture.in_sector());
}

TEST_F(Streams, TheLaterStreamTakesOverTheOneCharacter) {
  const FakeClient& earlier = join("Ada", 1);
  const FakeClient& later = join("Ada", 2);
  EXPECT_EQ(earlier.ending, Ending::taken_over);
  EXPECT_TRUE(later.picture.in_sector());
  EXPECT_TRUE(shards.those<command::Logout>(town).empty());

  gateway.confirm({.logins = {{.player = ada, .ticket = 99, .login = 3}}});  // at another gateway
  settle();
  EXPECT_EQ(later.ending, Ending::taken_over);
}

TEST_F(Streams, AnOlderLoginThatIsConfirmedLateDoesNotTakeOver) {
  const FakeClient& earlier = ask_to_join("Ada");
  const AcceptedLogin late = last_login_as(1);
  const FakeClient& later = join("Ada", 2);
  gateway.confirm(confirming(late));
  settle();
  EXPECT_EQ(earlier.ending, Ending::taken_over);
  EXPECT_FALSE(later.ending);
}

TEST_F(Streams, ALoginWhoseStreamHasGoneIsLoggedOut) {
  gateway.closed(ask_to_join("Ada").id);
  gateway.confirm(confirming(last_login_as(4)));
  in_wilds.place(ada, {moor, {}}).login = 4;
  step(in_wilds);
  ASSERT_EQ(shards.those<command::Logout>(wilds).size(), 1);
  EXPECT_EQ(shards.those<command::Logout>(wilds)[0].login, 4);
}

TEST_F(Streams, ALogoutFollowsThePlayerThroughAGateUntilItIsDone) {
  FakeClient& client = join();
  in_town.send_off(ada);
  step(in_town);
  client.send_no_more();
  settle();
  in_wilds.place(ada, {moor, {}}).login = 1;
  for (int tick = 0; tick < 30; ++tick) step(in_wilds);
  EXPECT_EQ(shards.those<command::Logout>(wilds).size(), 2);

  in_wilds.send_off(ada, /*logged_out=*/true);
  step(in_wilds);
  in_wilds.place(ada, {moor, {}}).login = 2;
  for (int tick = 0; tick < 30; ++tick) step(in_wilds);
  EXPECT_EQ(shards.those<command::Logout>(wilds).size(), 2);
}

TEST_F(Streams, AnIdlePlayerIsKeptAliveAndHearsEachSecond) {
  const FakeClient& client = join();
  for (Tick tick = 0; tick < player_grace_ticks; ++tick) step(in_town);
  EXPECT_GE(shards.those<command::KeepAlive>(town).size(), 5);
  EXPECT_GE(client.picture.updates, 15);
  EXPECT_LE(client.picture.updates, 20);
}

TEST_F(Streams, ACharacterThatItsSectorLogsOutLosesItsStream) {
  const FakeClient& client = join();
  in_town.send_off(ada, /*logged_out=*/true);
  step(in_town);
  EXPECT_EQ(client.ending, Ending::unavailable);
}

TEST_F(Streams, StoppingLogsEveryoneOutAndRefusesNewStreams) {
  const FakeClient& playing = join();
  const FakeClient& joining = ask_to_join("Bo");
  gateway.log_everyone_out();
  gateway.end_streams();
  const FakeClient& newcomer = connect();
  for (const FakeClient* client : {&playing, &joining, &newcomer}) {
    EXPECT_EQ(client->ending, Ending::unavailable);
    EXPECT_EQ(client->explanation, "the server is stopping");
  }
  EXPECT_EQ(shards.those<command::Logout>(town).size(), 1);
}

TEST_F(Streams, ReceiptsComeOnceAndInOrderToTheirOwnerAlone) {
  const FakeClient& other = join("Bo");
  const FakeClient& client = ask_to_join("Ada");
  gateway.confirm({.receipts = {numbered(4)}});  // for an earlier login
  gateway.confirm(
      confirming(last_login_as(1), {numbered(5), numbered(3), numbered(4), numbered(5)}));
  gateway.confirm({.receipts = {numbered(4), numbered(5), numbered(6)}});
  gateway.confirm({.receipts = {numbered(5)}});
  settle();
  EXPECT_THAT(receipt_numbers(client), ElementsAre(3, 4, 5, 6));
  EXPECT_TRUE(other.picture.receipts.empty());
}

TEST_F(Streams, EachKindOfReceiptKeepsItsDetails) {
  const FakeClient& client = join();
  std::int64_t number = 0;
  for (const receipt::Event& event : std::vector<receipt::Event>{
           receipt::Killed{{8}, {9}, "beast"}, receipt::Died{{10}, {11}, "bite"},
           receipt::Crossed{"moor"},
           receipt::ItemsMoved{"buy", {12}, {{"sword", 1}}, {{"relic", 2}}},
           receipt::Experience{"death", -5, 120, 2}, receipt::Performed{"gift", "Thanks"}})
    gateway.confirm({.receipts = {{ada, {++number, {7}, 30, event}}}});
  settle();
  const std::vector<v1::Receipt>& receipts = client.picture.receipts;
  EXPECT_EQ(receipts.at(0).ShortDebugString(),
            R"(number: 1 time_ms: 7 )"
            R"(killed { death_id: 8 victim_id: 9 victim_name: "beast" } command_id: 30)");
  EXPECT_EQ(receipts.at(1).died().ShortDebugString(),
            R"(death_id: 10 killer_id: 11 cause: "bite")");
  EXPECT_EQ(receipts.at(2).crossed().to_map(), "moor");
  EXPECT_EQ(receipts.at(3).items_moved().ShortDebugString(),
            R"(reason: "buy" other_id: 12 gained { item_id: 2 count: 1 } )"
            R"(lost { count: 2 item_name: "relic" })");
  EXPECT_EQ(receipts.at(4).experience_changed().ShortDebugString(),
            R"(reason: "death" change: -5 total: 120 level: 2)");
  EXPECT_EQ(receipts.at(5).performed().reply(), "Thanks");
}

TEST_F(Streams, AnAcknowledgementBetweenSectorsReachesTheNextOne) {
  FakeClient& client = join();
  in_town.send_off(ada);
  gateway.confirm({.receipts = {numbered(1)}});
  step(in_town);
  const std::uint64_t unseen = client.send(client::acknowledge(2));
  const std::uint64_t seen = client.send(client::acknowledge(1));
  settle();
  EXPECT_EQ(client.refusal(unseen), v1::REFUSAL_REASON_UNKNOWN_RECEIPT);
  EXPECT_EQ(client.picture.refusals.size(), 1);
  EXPECT_EQ(client.picture.last_sequence, seen);

  in_wilds.place(ada, {moor, {}}).login = 1;
  step(in_wilds);
  const std::vector<Command> sent = shards.those<command::Acknowledge>(wilds);
  EXPECT_EQ(std::get<command::Acknowledge>(sent.at(0).action).receipt, 1);
}

}  // namespace
}  // namespace yonder::test
