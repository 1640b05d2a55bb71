// Clients that take too much, and what operators do about players.
#include <gmock/gmock.h>

#include "tests/server/gateway/rig.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr GatewayLimits limits;

struct Flood : testing::Test, Rig {
  // The sector takes all that it is sent. The flooder always has more of `message` waiting.
  void flood_for(std::chrono::seconds time, const v1::Command& message) {
    for (int tick = 0; tick < time.count() * ticks_per_second; ++tick) {
      while (flooder.unread.size() < 50) flooder.send(message);
      const std::uint64_t asked = bystander.send(client::stop());
      runtime.advance();
      for (const Command& command : shards.commands[town]) {
        if (command.sequence == 0) continue;
        in_town.bodies[command.player].last_sequence = command.sequence;
        passed_on += command.player == ada ? 1 : 0;
      }
      shards.commands.clear();
      step(in_town);
      ASSERT_EQ(bystander.picture.last_sequence, asked);
    }
    ASSERT_THAT(bystander.picture.refusals, IsEmpty());
  }
  std::int64_t flood_read() const {
    return static_cast<std::int64_t>(gateway.figures().messages_received - 2 -
                                     bystander.picture.last_sequence);
  }

  FakeClient& flooder = join();
  FakeClient& bystander = join("Bo");
  std::int64_t passed_on = 0;
  const int allowed_in_ten_seconds = limits.command_burst + 10 * limits.commands_per_second;
};

TEST_F(Flood, OfCommandsIsReadAtTwiceTheRateAndDelaysNobody) {
  flood_for(10s, client::stop());
  EXPECT_LE(passed_on, allowed_in_ten_seconds);
  EXPECT_GT(passed_on, allowed_in_ten_seconds * 9 / 10);
  EXPECT_LE(flood_read(), 2 * allowed_in_ten_seconds + 1);
  EXPECT_GT(gateway.figures().reads_delayed, 0);
  EXPECT_EQ(gateway.figures().refusals.at("too_fast"), flooder.picture.refusals.size());
  EXPECT_FALSE(flooder.ending);
}

TEST_F(Flood, OfNonsenseIsReadNoFaster) {
  flood_for(10s, {});
  EXPECT_LE(flood_read(), 2 * allowed_in_ten_seconds + 1);
}

TEST_F(Flood, OfLargeMessagesPaysByTheByte) {
  const std::size_t times_the_limit = 16;
  flood_for(
      10s, client::chat(v1::CHANNEL_SAY, std::string(times_the_limit * limits.message_bytes, 'a')));
  EXPECT_LE(flood_read(), std::size_t{2} * allowed_in_ten_seconds / times_the_limit + 1);
  EXPECT_EQ(flooder.refusal(1), v1::REFUSAL_REASON_OVERSIZED);
  EXPECT_EQ(passed_on, 0);
}

TEST_F(Flood, WhatIsKeptForAClientThatDoesNotReadStopsGrowing) {
  const auto caught_up_bytes = [&](int ticks) {
    flooder.stalled = true;
    for (int tick = 0; tick < ticks; ++tick) {
      in_town.strike(character("Bo"), ada, 1);
      in_town.next.chat.push_back({.text = "hello", .hearers = {ada}});
      in_town.next.lines.push_back({.player = ada, .line = {0}, .text = "Hello"});
      in_town.next.announcements.push_back({.text = "Hear ye"});
      flooder.send(client::stop(), 0);
      step(in_town);
    }
    flooder.unread.clear();
    flooder.catch_up();
    runtime.advance();
    return flooder.last_bytes;
  };
  const std::size_t after_ten_seconds = caught_up_bytes(200);
  EXPECT_NEAR(static_cast<double>(caught_up_bytes(500)), static_cast<double>(after_ten_seconds),
              200);
  EXPECT_EQ(flooder.last.update().announcements_size(), limits.announcements_waiting);
  EXPECT_LE(flooder.last.update().refusals_size(), limits.answers_owed);
}

struct Accounts : testing::Test, Rig {
  const std::size_t most_streams = world->players.characters_per_account + limits.spare_streams;
};

TEST_F(Accounts, OneHoldsOnlySoManyStreams) {
  for (std::size_t count = 0; count < most_streams; ++count) EXPECT_FALSE(connect().ending);
  EXPECT_EQ(connect().ending, Ending::full);
  EXPECT_FALSE(connect("another").ending);
  gateway.closed(clients[0]->id);
  EXPECT_FALSE(connect().ending);
}

TEST_F(Accounts, OneThatJoinsOverAndOverIsSlowedAndOthersAreNot) {
  for (int round = 0; round < 1000; ++round) {
    gateway.closed(ask_to_join("Ada").id);
    runtime.advance(10ms);
  }
  EXPECT_LE(store.sent.size(), 2 * most_streams + std::size_t{10} * limits.joins_per_second);

  store.sent.clear();
  connect("another").send_join("Bo");
  runtime.advance();
  EXPECT_EQ(store.sent.size(), 1);
  ask_to_join("Ada");
  runtime.advance(1s);
  EXPECT_EQ(store.sent.size(), 2);
}

TEST_F(Accounts, AnOversizedJoinIsNotDecoded) {
  const FakeClient& client = ask_to_join(std::string(limits.message_bytes, 'a'));
  EXPECT_EQ(client.explanation, "a join may have 4096 bytes at most");
}

TEST_F(Accounts, TheFiguresCountWhatHappened) {
  FakeClient& client = join();
  const std::size_t sent_before = gateway.figures().bytes_sent;
  client.send({});
  settle();
  EXPECT_EQ(gateway.figures().bytes_sent, sent_before + client.last_bytes);
  gateway.closed(connect().id);
  ask_to_join("a\nb");
  settle();
  const GatewayFigures figures = gateway.figures();
  EXPECT_EQ(figures.streams_opened, 3);
  EXPECT_EQ(figures.open_streams, 1);
  EXPECT_EQ(figures.messages_received, 3);
  EXPECT_EQ(figures.messages_sent, client.picture.updates + 1);
  EXPECT_EQ(figures.refusals.at("malformed"), 1);
  EXPECT_EQ(figures.endings.at("broken"), 1);
  EXPECT_EQ(figures.endings.at("bad_request"), 1);
  EXPECT_EQ(figures.endings.at("kicked"), 0);
}

struct Operators : testing::Test, Rig {};

TEST_F(Operators, AnAnnouncementForTheWorldReachesEachStreamOnceEvenBetweenSectors) {
  const FakeClient& staying = join();
  const FakeClient& travelling = join("Bo");
  in_town.send_off(character("Bo"));
  in_town.next.announcements = {{1, "Everyone", true}, {2, "The town", false}};
  in_wilds.next.announcements = {{1, "Everyone", true}, {3, "The wilds", false}};
  step(in_town);
  step(in_wilds);
  EXPECT_THAT(staying.picture.announcements, ElementsAre("Everyone", "The town"));
  EXPECT_THAT(travelling.picture.announcements, ElementsAre("Everyone"));
}

TEST_F(Operators, AKickOrABanEndsTheStreamWithItsReason) {
  const FakeClient& kicked = join();
  const FakeClient& banned = join("Bo");
  in_town.bodies.clear();
  in_town.next.gone = {{ada, 1, 0, true, false, Expulsion::kicked, "calm down"},
                       {character("Bo"), 1, 0, true, false, Expulsion::banned, "cheating"}};
  step(in_town);
  EXPECT_EQ(kicked.ending, Ending::kicked);
  EXPECT_EQ(kicked.explanation, "kicked: calm down");
  EXPECT_EQ(banned.ending, Ending::banned);
  EXPECT_EQ(banned.explanation, "banned: cheating");
  EXPECT_THAT(shards.followed, IsEmpty());
}

TEST_F(Operators, ABanOrMaintenanceRefusesALoginBeforeItIsStored) {
  roster.obstacles = {.maintenance = "back at noon"};
  EXPECT_EQ(ask_to_join("Ada").explanation, "maintenance: back at noon");
  roster.obstacles = {.ban = "cheating"};
  EXPECT_EQ(ask_to_join("Ada").explanation, "banned: cheating");
  EXPECT_THAT(store.sent, IsEmpty());
}

TEST_F(Operators, ALoginThatABanOvertakesIsLoggedOut) {
  for (const bool welcomed_first : {false, true}) {
    const std::int64_t login = welcomed_first ? 2 : 1;
    roster.obstacles = {};
    store.after_sending = [&] {
      roster.obstacles.ban = "cheating";
      if (welcomed_first) gateway.confirm(confirming(last_login_as(login)));
    };
    EXPECT_EQ(ask_to_join("Ada").ending, Ending::banned);
    gateway.confirm(confirming(last_login_as(login)));
    in_town.place(ada, {street, {}}).login = login;
    step(in_town);
    EXPECT_EQ(shards.those<command::Logout>(town).back().login, login);
  }
}

TEST_F(Operators, ATeleportSwapsTheEntitiesAndKeepsTheMap) {
  in_town.place(monster(1), {street, {1, 0, 1}});
  in_town.place(monster(2), {street, {150, 0, 151}});
  const FakeClient& client = join();
  in_town.place(ada, {street, {150, 0, 150}});
  step(in_town);
  EXPECT_FALSE(client.last.update().has_map());
  EXPECT_EQ(client.picture.position(), Vec3(150, 0, 150));
  ASSERT_EQ(client.picture.entities.size(), 1);
  EXPECT_NE(client.picture.entity(monster(2).value), nullptr);
}

TEST_F(Operators, ASectorThatIsHeldAndSteppedIsShownAndItsPlayersAreKeptAlive) {
  FakeClient& client = join();
  const std::uint64_t before_the_hold = client.send(client::stop());
  runtime.advance();
  gateway.report(town, SectorCondition::paused);
  shards.commands.clear();
  in_town.next.refusals.push_back({ada, 1, before_the_hold, Refusal::dead});
  in_town.place(monster(1), {street, {1, 0, 1}});
  for (Tick tick = 0; tick < player_grace_ticks; ++tick) gateway.publish(in_town.step());
  settle();
  EXPECT_EQ(client.picture.presence, v1::PRESENCE_SECTOR_PAUSED);
  EXPECT_NE(client.picture.entity(monster(1).value), nullptr);
  EXPECT_EQ(client.refusal(before_the_hold), v1::REFUSAL_REASON_DEAD);
  EXPECT_EQ(shards.those<command::KeepAlive>(town).size(), 5);
}

}  // namespace
}  // namespace yonder::test
