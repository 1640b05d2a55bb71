// A gateway among others, with sectors that move, fill up and slow down.
#include <gmock/gmock.h>

#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Cluster : testing::Test, Rig {
  FakeClient& join_queue(std::int32_t position) {
    FakeClient& client = ask_to_join("Ada");
    gateway.confirm(confirming(last_login_as(1)));
    tell_place(position);
    return client;
  }
  void tell_place(std::int32_t position) {
    in_town.next.queue.push_back({ada, 1, position, 9});
    step(in_town);
  }
  std::vector<std::uint64_t> stops_in(SectorRef sector) {
    const std::vector<Command> stops = shards.those<command::Stop>(sector);
    std::vector<std::uint64_t> sequences;
    sequences.reserve(stops.size());
    for (const Command& it : stops) sequences.push_back(it.sequence);
    return sequences;
  }
  std::size_t logouts() { return shards.those<command::Logout>(town).size(); }
};

// Logging in and out.

TEST_F(Cluster, APlayerIsFollowedFromBeforeTheLoginIsStoredUntilTheLogoutIsSeenThrough) {
  store.before_sending = [&] { EXPECT_TRUE(shards.followed.contains(ada)); };
  join().send_no_more();
  settle();
  EXPECT_TRUE(shards.followed.contains(ada));
  EXPECT_EQ(gateway.logged_in(), 1);
  in_town.send_off(ada, /*logged_out=*/true);
  step(in_town);
  EXPECT_THAT(shards.followed, IsEmpty());
  EXPECT_EQ(gateway.logged_in(), 0);
}

TEST_F(Cluster, NobodyIsFollowedForEver) {
  ask_to_join("Ada");
  join("Bo").send_no_more();
  join("Cy", 1);
  gateway.closed(join("Cy", 2).id);
  store.before_sending = [] { throw StoreUnavailable("away"); };
  ask_to_join("Di");
  runtime.advance(3min);
  EXPECT_THAT(shards.followed, IsEmpty());
}

TEST_F(Cluster, ALoginWhoseStreamGoesBeforeItsTurnIsNeverStored) {
  FakeClient& client = connect();
  client.send_join("Ada");
  gateway.closed(client.id);
  settle();
  EXPECT_THAT(store.sent, IsEmpty());
}

TEST_F(Cluster, ARepeatOfAStreamsOwnLoginChangesNothing) {
  const FakeClient& client = join();
  for (int repeat = 0; repeat < 2; ++repeat)
    gateway.confirm(confirming(last_login_as(1), {{ada, {.number = 1}}}));
  settle();
  EXPECT_FALSE(client.ending);
  EXPECT_EQ(client.picture.receipts.size(), 1);
  EXPECT_EQ(logouts(), 0);
}

TEST_F(Cluster, WhicheverSectorCommitsTheRecordNextConfirmsTheLogin) {
  const FakeClient& client = ask_to_join("Ada");
  gateway.confirm({.logins = {last_login_as(1)}});
  settle();
  EXPECT_FALSE(client.ending);
  gateway.confirm({.characters = confirming(last_login_as(1)).characters});
  settle();
  EXPECT_EQ(client.picture.welcome.character_id(), ada.value);
}

TEST_F(Cluster, AStreamThatBreaksLeavesItsCharacterTheWholeGracePeriod) {
  const FakeClient& client = join();
  shards.commands.clear();
  gateway.closed(client.id);
  for (int tick = 0; tick < 100; ++tick) step(in_town);
  EXPECT_EQ(shards.commands[town].size(), 1);
  EXPECT_EQ(shards.those<command::KeepAlive>(town).size(), 1);
}

TEST_F(Cluster, APlayerWhomItCannotServeIsSentElsewhereWithNoLogout) {
  const FakeClient& playing = join();
  const FakeClient& joining = ask_to_join("Ada");
  gateway.cannot_serve({ada, "no such map", /*may_pass=*/false});
  gateway.confirm(confirming(last_login_as(2)));
  in_town.bodies[ada].login = 2;
  step(in_town);
  for (const FakeClient* client : {&playing, &joining}) {
    EXPECT_EQ(client->ending, Ending::unavailable);
    EXPECT_EQ(client->explanation, "no such map");
  }
  EXPECT_EQ(logouts(), 0);
  EXPECT_THAT(shards.followed, IsEmpty());
}

// Stopping.

TEST_F(Cluster, RefusingNewStreamsLeavesTheOpenOnes) {
  const FakeClient& playing = join();
  gateway.accept_streams(false);
  EXPECT_EQ(connect().ending, Ending::unavailable);
  EXPECT_FALSE(playing.ending);
}

TEST_F(Cluster, EndingStreamsWritesWhatIsOwedFirstAndLogsNobodyOut) {
  FakeClient& answered = join();
  FakeClient& unanswered = join("Bo");
  const std::uint64_t sequence = answered.send(client::stop());
  unanswered.send(client::stop());
  runtime.advance();
  gateway.end_streams();
  settle();
  EXPECT_FALSE(answered.ending);
  gateway.confirm({.receipts = {{ada, {.number = 1}}}});
  in_town.bodies[ada].last_sequence = sequence;
  step(in_town);
  EXPECT_EQ(answered.picture.last_sequence, sequence);
  EXPECT_EQ(answered.picture.receipts.size(), 1);
  EXPECT_EQ(answered.ending, Ending::unavailable);
  EXPECT_EQ(gateway.open_streams(), 1);
  runtime.advance(2s);
  EXPECT_EQ(unanswered.ending, Ending::unavailable);
  EXPECT_EQ(gateway.open_streams(), 0);
  EXPECT_EQ(logouts(), 0);
}

TEST_F(Cluster, LoggingEveryoneOutKeepsTheirStreamsForTheLastReceipts) {
  const FakeClient& client = join();
  gateway.log_everyone_out();
  settle();
  EXPECT_EQ(logouts(), 1);
  EXPECT_EQ(gateway.logged_in(), 1);
  in_town.send_off(ada, /*logged_out=*/true);
  step(in_town);
  gateway.confirm({.receipts = {{ada, {.number = 1}}}});
  settle();
  EXPECT_EQ(gateway.logged_in(), 0);
  EXPECT_EQ(client.picture.receipts.size(), 1);
  EXPECT_FALSE(client.ending);
}

// Gates and moves.

TEST_F(Cluster, AMoveCostsNoCommandAndKeepsTheirOrder) {
  FakeClient& client = join();
  client.send(client::at_tick(500, client::stop()));
  gateway.report(town, SectorCondition::moving);
  runtime.advance();
  EXPECT_THAT(stops_in(town), ElementsAre(1));
  EXPECT_THAT(shards.forgotten, ElementsAre(town));
  shards.commands.clear();
  client.send(client::stop());
  settle();
  EXPECT_EQ(client.picture.presence, v1::PRESENCE_SECTOR_MOVING);
  in_town.forget_what_was_published();
  step(in_town);
  EXPECT_THAT(stops_in(town), ElementsAre(1, 2));
  EXPECT_EQ(shards.those<command::Stop>(town).at(0).at_tick, 0);
  EXPECT_THAT(client.picture.refusals, IsEmpty());
}

TEST_F(Cluster, CommandsThatAreHeldTooLongAreRefusedAndNeverSent) {
  FakeClient& client = join();
  gateway.report(town, SectorCondition::moving);
  const std::uint64_t held = client.send(client::stop());
  runtime.advance(2200ms);
  EXPECT_EQ(client.refusal(held), v1::REFUSAL_REASON_SECTOR_MOVING);
  const std::uint64_t late = client.send(client::stop());
  settle();
  EXPECT_EQ(client.refusal(late), v1::REFUSAL_REASON_SECTOR_MOVING);
  step(in_town);
  EXPECT_THAT(stops_in(town), IsEmpty());
}

TEST_F(Cluster, ACellThatIsForgottenIsEmptiedBeforeTheRestOfItsFrame) {
  const FakeClient& client = join();
  in_town.place(monster(1), {street, {1, 0, 1}});
  in_town.place(monster(2), {street, {2, 0, 2}});
  step(in_town);
  in_town.bodies.erase(monster(1));
  in_town.forget_what_was_published();
  in_town.next.forgotten = {cell_at(world->atlas, {street, {1, 0, 1}})};
  step(in_town);
  EXPECT_FALSE(client.picture.entity(monster(1).value));
  EXPECT_TRUE(client.picture.entity(monster(2).value));
}

TEST_F(Cluster, AChangeOfTempoIsToldAtOnce) {
  const FakeClient& client = join();
  EXPECT_EQ(client.picture.tempo_percent, 100);
  in_town.next.tempo_percent = 40;
  step(in_town);
  EXPECT_EQ(client.picture.tempo_percent, 40);
}

TEST_F(Cluster, ALineThatThisContentWordsOtherwiseIsToldAsItsShardPutIt) {
  const FakeClient& client = join();
  HeardLine line;
  line.player = ada;
  line.text = "Well met";
  in_town.next.lines.push_back(line);
  line.line = world->lines.find("greeting");
  line.variant = unknown_variant;
  in_town.next.lines.push_back(line);
  step(in_town);
  ASSERT_EQ(client.picture.lines.size(), 2);
  for (const v1::Line& told : client.picture.lines) EXPECT_EQ(told.text(), "Well met");
}

// Queues.

TEST_F(Cluster, AWaiterIsShownItsPlaceAndKeptAliveUntilItComesIn) {
  FakeClient& client = join_queue(5);
  EXPECT_EQ(client.picture.presence, v1::PRESENCE_QUEUED);
  EXPECT_EQ(client.picture.queue.length(), 9);
  const std::uint64_t sequence = client.send(client::stop());
  runtime.advance(2min);
  EXPECT_EQ(client.refusal(sequence), v1::REFUSAL_REASON_QUEUED);
  EXPECT_GE(shards.those<command::KeepAlive>(town).size(), 30);
  tell_place(4);
  EXPECT_EQ(client.picture.queue.position(), 4);
  in_town.place(ada, {street, {}}).login = 1;
  step(in_town);
  EXPECT_TRUE(client.picture.in_sector());
  EXPECT_EQ(client.picture.queue.position(), 0);
}

TEST_F(Cluster, AWaiterCanLeave) {
  FakeClient& client = join_queue(1);
  client.send_no_more();
  settle();
  EXPECT_EQ(client.ending, Ending::finished);
  EXPECT_EQ(logouts(), 1);
  runtime.advance(1s);
  tell_place(1);
  EXPECT_EQ(logouts(), 2);
}

TEST_F(Cluster, WhatATravellerSentOnTheWayIsRefusedWhenItHasToWait) {
  FakeClient& client = join();
  in_town.send_off(ada);
  step(in_town);
  const std::uint64_t sequence = client.send(client::stop());
  in_wilds.next.queue.push_back({ada, 1, 1, 1});
  step(in_wilds);
  EXPECT_EQ(client.refusal(sequence), v1::REFUSAL_REASON_QUEUED);
}

TEST_F(Cluster, ALoginThatIsTurnedAwayEndsAsFull) {
  const FakeClient& client = ask_to_join("Ada");
  in_town.next.gone.push_back({.player = ada, .login = 3, .logged_out = true, .turned_away = true});
  step(in_town);
  EXPECT_FALSE(client.ending);
  gateway.confirm({.logins = {last_login_as(3)}});
  settle();
  EXPECT_EQ(client.ending, Ending::full);
  EXPECT_THAT(client.explanation, HasSubstr("queue"));
  EXPECT_THAT(shards.followed, IsEmpty());
}

// The roll.

TEST_F(Cluster, AWhisperReachesAPlayerOfAnotherGateway) {
  FakeClient& client = join();
  gateway.call_roll({.sector = wilds, .present = {{character("Bo"), accounts::name_key("Bo")}}});
  client.send(client::whisper("Bo", "Hello"));
  settle();
  EXPECT_EQ(shards.those<command::Chat>(town).size(), 1);
  gateway.call_roll({.sector = wilds, .complete = true});
  const std::uint64_t late = client.send(client::whisper("Bo", "Hello?"));
  settle();
  EXPECT_EQ(client.refusal(late), v1::REFUSAL_REASON_UNKNOWN_TARGET);
}

}  // namespace
}  // namespace yonder::test
