#include "sim/verbs/commands.h"

#include <gtest/gtest.h>

#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

TEST(Logins, AKeepAliveForOneThatHasEndedIsToldSo) {
  const auto world = Sketch().load();
  PlayerRecord ada = new_player(*world, "Ada");
  ada.login = 2;
  Sector sector({*world, 1, home_of(*world, ada), 0, world->calendar.start}, {ada});
  const auto gone_after = [&](std::int64_t login) {
    return sector.step({.commands = {{ada.id, login, 0, command::KeepAlive{}}}}).frame.gone;
  };
  EXPECT_TRUE(gone_after(1).empty());
  EXPECT_TRUE(gone_after(2).at(0).logged_out);
}

TEST(Logins, ALaterOneTakesOverTheOneBodyAndTheOlderCanDoNothing) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  const BodyHandle handle = stage.body(ada)->handle;
  stage.join("Ada");
  stage.driver.submit({ada, 1, 77, command::MoveTo{{30, 0, 12}}});
  stage.driver.submit({ada, 1, 0, command::Logout{}});
  stage.run(1);
  EXPECT_EQ(stage.body(ada)->handle, handle);
  EXPECT_EQ(stage.location(ada), stage.world->players.start);
  ASSERT_EQ(stage.refusals.size(), 1);
  EXPECT_EQ(stage.refusals[0].refusal, Refusal::not_here);
}

TEST(Logins, OneSentWhileThePlayerIsAtAGateFollowsThemThrough) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada", 2.5F, 20.5F);
  stage.order(ada, command::UsePortal{stage.world->atlas.portals.find("field#2")});
  stage.join("Ada");
  EXPECT_EQ(stage.map_of(ada), "beyond");
  EXPECT_EQ(stage.order(ada, command::Stop{}), Refusal::none);
}

TEST(Logins, APlayerWhoseGatewayFallsSilentIsLoggedOutWhereTheyStand) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  stage.walk(ada, 30, 12);
  stage.silent = true;
  stage.run(14);
  EXPECT_TRUE(stage.body(ada));
  stage.run(2);
  EXPECT_FALSE(stage.body(ada));
  EXPECT_FALSE(stage.stored<PlayerRecord>(ada).online);
  EXPECT_NEAR(stage.stored<PlayerRecord>(ada).location.position.x, 30, 0.01);
}

TEST(Players, AStoredPositionIsAtMostFourSecondsOld) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  stage.order(ada, command::Steer{{1, 0, 0}});
  for (int step = 0; step < 100; ++step) {
    stage.run(0.15);
    ASSERT_TRUE(within(stage.stored<PlayerRecord>(ada).location.position,
                       stage.location(ada).position, 4 * 5));
  }
}

TEST(Players, CommandsPastTheQueuesLimitAreRefused) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  for (std::size_t sent = 0; sent < verbs::max_waiting_commands; ++sent)
    stage.send(ada, command::Stop{});
  EXPECT_EQ(stage.order(ada, command::Stop{}), Refusal::overloaded);
  EXPECT_EQ(stage.refusals.size(), 1);
}

TEST(Receipts, AreIssuedAgainAtEachLoginUntilAcknowledged) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  stage.order(ada, command::Logout{});
  stage.kill(ada);
  stage.receipts.clear();
  stage.join("Ada");
  ASSERT_EQ(stage.receipts.size(), 1);
  EXPECT_EQ(std::get<receipt::Died>(stage.receipts[0].receipt.event).cause, "a test");
  EXPECT_FALSE(stage.body(ada)->alive());

  EXPECT_EQ(stage.order(ada, command::Acknowledge{2}), Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::Acknowledge{1}), Refusal::none);
  stage.join("Ada");
  EXPECT_EQ(stage.receipts.size(), 1);
}

TEST(Receipts, APlayerWhoNeverAcknowledgesIsStoppedAndLosesNone) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  for (std::size_t crossing = 0; crossing < max_unacknowledged_receipts; ++crossing)
    stage.cross(ada, crossing % 2 == 0 ? "field#2" : "beyond#1");
  EXPECT_EQ(stage.order(ada, command::Steer{{1, 0, 0}}), Refusal::receipts_unacknowledged);
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).receipts.size(), max_unacknowledged_receipts);
  stage.order(ada, command::Acknowledge{1});
  EXPECT_EQ(stage.order(ada, command::Steer{{1, 0, 0}}), Refusal::none);
}

TEST(Mail, WaitsForTheCalendarToReachIt) {
  Stage stage(Sketch().add_inn(0));
  stage.driver.send({.to_record = stage.person("Ann"),
                     .at = stage.driver.time() + game_hour,
                     .message = KillOrder{}});
  stage.run(59);
  EXPECT_TRUE(stage.driver.ledger().empty());
  stage.run(2);
  EXPECT_EQ(stage.driver.ledger().size(), 1);
}

TEST(Mail, AnOrderToKillWhatIsNotAliveIsAnsweredAndChangesNothing) {
  Stage stage(Sketch().add_inn(0));
  stage.kill(stage.person("Ann"));
  stage.kill(stage.person("Ann"));
  stage.kill(stage.all<PostRecord>().at(0).id);
  ASSERT_EQ(stage.acts.size(), 3);
  EXPECT_EQ(stage.acts[0].result, stage.driver.ledger().at(0).id);
  EXPECT_FALSE(stage.acts[1].done);
  EXPECT_FALSE(stage.acts[2].done);
  EXPECT_EQ(stage.driver.ledger().size(), 1);
}

}  // namespace
}  // namespace yonder::test
