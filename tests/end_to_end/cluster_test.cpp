// Where sectors run, and what players notice when that changes.
#include <csignal>

#include "persistence/database.h"
#include "tests/end_to_end/cluster_fixture.h"

namespace yonder::test {
namespace {

using client::Picture;
using nlohmann::json;
using testing::ContainsRegex;
using testing::HasSubstr;

using Cluster = ClusterFixture;

void expect_receipts_from_one_on(const Picture& picture) {
  std::int64_t number = 0;
  for (const v1::Receipt& receipt : picture.receipts) EXPECT_EQ(receipt.number(), ++number);
  EXPECT_GT(number, 1);
}

TEST_F(Cluster, IdleSectorsSpreadToAShardThatJoinsAndOperatorsSeeWhoHasWhat) {
  cluster.start_all({"a"}, {"g"});
  const Player ada(cluster["g"], "Ada");
  cluster.start("shard", "b").when_ready();
  ASSERT_TRUE(eventually([&] { return row_of("shards", "b")["sectors"].size() == 2; }));
  ASSERT_TRUE(eventually([&] { return row_of("shards", "a")["players"] == 1; }));

  const json a = row_of("shards", "a");
  EXPECT_EQ(a["state"], "serving");
  EXPECT_EQ(a["generation"], 1);
  EXPECT_TRUE(cluster["a"].has_logged("link " + a["address"].get<std::string>()));
  EXPECT_THAT(run_yonder({"--version"}).out, HasSubstr(a["version"].get<std::string>()));
  const json r0 = row_of("sectors", "r0");
  EXPECT_EQ(r0["shard"], "a");
  EXPECT_EQ(r0["players"], 1);
  EXPECT_GT(r0["near_cells"], 0);
  EXPECT_THAT(try_ctl({"shards"}).out, ContainsRegex("\na +127[.:0-9]+ +[^ ]+ +1 +serving +2 +1 "));
  EXPECT_THAT(try_ctl({"sectors"}).out, ContainsRegex("\nr0 +a +1 .* 1 +0 +[0-9]+% "));
  EXPECT_EQ(cluster["b"].ctl({"shards"})["shards"].size(), 2) << "any process may be asked";
}

TEST_F(Cluster, APinHoldsASectorAndADrainEmptiesAShardUntilItIsUndone) {
  start_two_shards();
  EXPECT_THAT(try_ctl({"sectors"}).out, ContainsRegex("\nr1 +b .* pinned to b\n"));
  EXPECT_THAT(refusal_of({"move", "r1", "a"}), HasSubstr("'r1' is pinned to 'b'"));
  EXPECT_THAT(refusal_of({"move", "r9", "a"}), HasSubstr("there is no sector 'r9'"));
  EXPECT_THAT(refusal_of({"pin", "r2", "z"}), HasSubstr("there is no shard 'z'"));
  EXPECT_THAT(refusal_of({"undrain", "z"}), HasSubstr("there is no shard 'z'"));
  EXPECT_EQ(try_ctl({"move", "r2", "a", "--wait", "3601"}).status, 2);

  EXPECT_THAT(ctl({"drain", "b"})["sectors"], testing::Contains("r1"));
  EXPECT_EQ(row_of("shards", "b")["state"], "draining");
  EXPECT_EQ(row_of("shards", "a")["sectors"].size(), 4);
  EXPECT_THAT(refusal_of({"move", "r2", "b"}), HasSubstr("it is draining"));
  EXPECT_THAT(refusal_of({"drain", "a"}), HasSubstr("no shard but 'a' is serving"));

  ctl({"undrain", "b"});
  await_owner("r1", "b");
  ctl({"unpin", "r1"});
  const json moved = ctl({"move", "r1", "a"});
  const json r1 = row_of("sectors", "r1");
  EXPECT_EQ(r1["shard"], "a");
  EXPECT_EQ(r1["epoch"], moved["epoch"]);
  EXPECT_EQ(r1["pinned_to"], "");
  EXPECT_EQ(r1["moving_to"], "");
}

TEST_F(Cluster, AMoveWaitsForAFightToEndAndGoesAnywayOnceItsWaitIsOver) {
  start_two_shards();
  Player ada(cluster["g"], "Ada");
  const std::string dummy = ada.pick_a_fight();
  ctl({"unpin", "r0"});
  EXPECT_THAT(refusal_of({"move", "r0", "b", "--wait", "3600", "--timeout", "3"}),
              HasSubstr("'r0' has not moved yet; the order still stands"));
  EXPECT_THAT(try_ctl({"sectors"}).out, ContainsRegex("\nr0 +a .* fighting, .*moving to b\n"));

  Process waiting(cluster["g"].ctl_command({"move", "r0", "b", "--wait", "3000"}));
  cluster.await_sql("SELECT move_wait_ms = 3000000 FROM sectors WHERE name = 'r0'");
  ctl({"move", "r0", "a"});
  EXPECT_EQ(waiting.wait(), 1);
  EXPECT_THAT(waiting.err(), HasSubstr("the order was replaced"));

  ctl({"move", "r0", "b", "--wait", "1"});
  EXPECT_EQ(ctl({"deaths"})["total"], 0) << "nothing but the move ended the fight";

  wait_to_act(ada);
  wait_for(ada, "peace", [](const Picture& now) { return !now.own.in_combat(); });
  ada.pick_a_fight();
  Process draining(cluster["g"].ctl_command({"drain", "b", "--wait", "3600"}));
  await_owner("r1", "a");
  EXPECT_EQ(cluster.owner_of("r0"), "b");
  ctl({"kill", dummy, "--cause", "mercy"});
  EXPECT_EQ(draining.wait(), 0) << draining.err();
  EXPECT_EQ(cluster.owner_of("r0"), "a");
}

TEST_F(Cluster, APlayerKeepsTheStreamThroughAGateAMoveASigtermAndASigkill) {
  start_two_shards();
  Player ada(cluster["g"], "Ada");
  pass_portal_to(ada, "r1");
  const Vec3 goal{10, 0, 15};
  must(ada, client::move_to(goal));
  wait_for(ada, "arrival", [&](const Picture& now) { return within(now.position(), goal, 0.01F); });

  ctl({"pin", "r1", "a"});
  ada.drop_a_coin();

  cluster["a"].process.signal(SIGTERM);
  EXPECT_EQ(cluster["a"].process.wait(), 0);
  EXPECT_EQ(cluster.owner_of("r1"), "b");
  EXPECT_TRUE(row_of("shards", "a").is_null());
  ada.drop_a_coin();

  cluster.start("shard", "c").when_ready();
  cluster["b"].process.signal(SIGKILL);
  await_owner("r1", "c");
  ada.drop_a_coin();

  EXPECT_TRUE(within(ada.picture().position(), goal, 0.01F));
  EXPECT_EQ(money_held(ada.picture()), 57);
  expect_receipts_from_one_on(ada.picture());
  expect_a_clean_audit();
}

TEST_F(Cluster, AThawedOwnerCommitsNothingSoItsLateSaveLeavesAPlayerWhereTheyHaveGone) {
  start_two_shards();
  Player ada(cluster["g"], "Ada");
  {
    // While this lock is held, the commit of the drop cannot finish.
    sql::Connection blocker(cluster.url());
    blocker.run_script("BEGIN; LOCK TABLE transfers IN SHARE MODE");
    must(ada, client::drop(item_id(ada.picture(), "coin"), 50));
    cluster.await_sql("SELECT count(*) > 0 FROM pg_locks WHERE NOT granted");
    cluster["a"].process.signal(SIGSTOP);
    await_owner("r0", "b");
  }
  wait_to_act(ada);
  pass_portal_to(ada, "r1");
  ada.drop_a_coin();

  cluster["a"].process.signal(SIGCONT);
  await("the old owner to notice", [&] { return cluster["a"].has_logged("sector r0: dropped"); });
  await_owner("r0", "a");
  EXPECT_EQ(cluster.value("SELECT sum(count) FROM transfers WHERE reason = 'drop'"), "1");
  EXPECT_EQ(cluster.value("SELECT sector FROM players"), "r1");
  wait_to_act(ada);
  pass_portal_to(ada, "r0");
  EXPECT_EQ(money_held(ada.picture()), 59);
  expect_receipts_from_one_on(ada.picture());
  expect_a_clean_audit();
}

TEST_F(Cluster, ABossStaysDeadWhenItsShardCrashes) {
  start_two_shards();
  Player ada(cluster["g"], "Ada");
  const std::uint64_t ogre =
      attack(ada, "ogre", [](const Picture& now) { return now.sheet.experience() > 0; });
  const std::string slot = "SELECT respawn_at FROM monsters WHERE id = " + std::to_string(ogre);
  const std::string respawn_at = cluster.value(slot);
  ASSERT_NE(respawn_at, "");

  cluster["a"].process.signal(SIGKILL);
  await_owner("r0", "b");
  ada.drop_a_coin();
  const Picture after = ada.picture();
  EXPECT_TRUE(!after.entity(ogre) || after.entity(ogre)->condition().health() == 0);
  EXPECT_EQ(cluster.value(slot), respawn_at);
  EXPECT_EQ(ctl({"deaths", "--kind", "ogre"})["total"], 1);
}

TEST_F(Cluster, NothingIsMovedToAShardThatIsSilent) {
  cluster.start_all({"a"}, {"g"});
  cluster["a"].process.signal(SIGSTOP);
  ASSERT_TRUE(eventually([&] { return row_of("shards", "a")["state"] == "silent"; }));
  EXPECT_THAT(refusal_of({"pin", "r0", "a"}), HasSubstr("'a' cannot have 'r0': it is silent"));
  EXPECT_EQ(row_of("sectors", "r0")["pinned_to"], "");
}

TEST_F(Cluster, SigtermTurnsUnreadyThenHandsOverThenReleasesAndLastEndsStreams) {
  Served& node = cluster.start("all", "a", {"--drain-wait", "3600"});
  cluster.start_all({"b"}, {"g"});
  ctl({"pin", "r0", "a"});
  Player ada(node, "Ada");
  const std::string dummy = ada.pick_a_fight();

  node.process.signal(SIGTERM);
  ASSERT_TRUE(eventually([&] { return row_of("shards", "a")["state"] == "stopping"; }));
  EXPECT_FALSE(node.is_ready());
  EXPECT_THAT(refusal_of({"move", "r1", "a"}), HasSubstr("it is stopping"));
  EXPECT_EQ(cluster.owner_of("r0"), "a");
  ada.drop_a_coin();

  ctl({"kill", dummy, "--cause", "mercy"});
  EXPECT_EQ(ada.wait_for_end().value().code, grpc::StatusCode::UNAVAILABLE);
  EXPECT_EQ(cluster.value("SELECT string_agg(name, '') FROM shards"), "b");
  EXPECT_EQ(cluster.owner_of("r0"), "b");
  EXPECT_EQ(node.process.wait(), 0);
  EXPECT_THAT(node.process.err(),
              ContainsRegex("not ready: it is stopping.*sector r0: handed over.*"
                            "released the leases.*ended the streams"));
  EXPECT_EQ(money_held(Player(cluster["g"], "Ada").picture()), 59);
}

TEST_F(Cluster, WhenAGatewayDiesAClientResumesAtAnotherWithNoReceiptMissedAndNoCommandDoubled) {
  start_two_shards({"g", "h"});
  Player ada(cluster["h"], "Ada");
  const Player bo(cluster["g"], "Bo");
  const std::uint64_t id = ada.picture().welcome.character_id();
  const std::int64_t read = ada.picture().receipts.back().number();
  const v1::Command drop = client::with_id(7, client::drop(item_id(ada.picture(), "coin"), 5));
  must(ada, client::acknowledge(read));
  {
    // The gateway dies after the drop is accepted, and before its receipt can leave.
    sql::Connection blocker(cluster.url());
    blocker.run_script("BEGIN; LOCK TABLE transfers IN SHARE MODE");
    must(ada, drop);
    cluster["h"].process.signal(SIGKILL);
    EXPECT_EQ(ada.wait_for_end().value().code, grpc::StatusCode::UNAVAILABLE);
  }
  EXPECT_EQ(ada.picture().receipts.back().number(), read);
  const std::int64_t tick = bo.picture().tick;
  wait_for(bo, "some ticks", [&](const Picture& now) { return now.tick > tick + 10; });
  EXPECT_NE(bo.picture().entity(id), nullptr) << "the character stays in the world";

  Player again(cluster["g"], "Ada");
  EXPECT_EQ(again.ask(drop), v1::REFUSAL_REASON_REPEATED);
  again.drop_a_coin();
  const Picture after = again.picture();
  EXPECT_EQ(money_held(after), 54);
  ASSERT_EQ(after.receipts.size(), 2);
  EXPECT_EQ(after.receipts[0].number(), read + 1);
  EXPECT_EQ(after.receipts[0].command_id(), 7);
  EXPECT_EQ(after.receipts[1].number(), read + 2);
}

TEST_F(Cluster, OfTwoLoginsAtTwoGatewaysTheLaterTakesOverTheOneCharacter) {
  cluster.start_all({"a"}, {"g", "h"});
  const Player first(cluster["g"], "Ada");
  Player second(cluster["h"], "Ada");
  EXPECT_EQ(first.wait_for_end().value().code, grpc::StatusCode::ABORTED);
  second.drop_a_coin();
  EXPECT_EQ(cluster.value("SELECT string_agg(online::text, '') FROM players"), "true");
}

TEST_F(Cluster, WhispersAndPartiesReachAcrossGatewaysAndShards) {
  start_two_shards({"g", "h"});
  Player ada(cluster["g"], "Ada");
  Player bo(cluster["h"], "Bo");
  pass_portal_to(bo, "r1");
  const auto hears = [](const Player& player, const std::string& text) {
    wait_for(player, text, [&](const Picture& now) {
      return !now.chat.empty() && now.chat.back().text() == text;
    });
  };
  must(ada, client::whisper("bo", "psst"));
  hears(bo, "psst");
  must(bo, client::invite("ada"));
  wait_for(ada, "an invitation", [](const Picture& now) { return now.sheet.has_invitation(); });
  must(ada, client::answer_invitation(true));
  for (const Player* member : {&ada, &bo})
    wait_for(*member, "the roster",
             [](const Picture& now) { return now.sheet.party().members_size() == 2; });
  must(bo, client::chat(v1::CHANNEL_PARTY, "welcome"));
  hears(ada, "welcome");
  EXPECT_EQ(ada.picture().chat.back().channel(), v1::CHANNEL_PARTY);
}

TEST_F(Cluster,
       ASectorThatFailsHalfWayThroughLoadingSavesNothingAndIsQuarantinedUntilThatIsLifted) {
  open_database(cluster.url());  // which makes the tables
  // Its monsters are founded before its shop.
  cluster.query("ALTER TABLE containers ADD CONSTRAINT no_shop CHECK (sector <> 'r2')");
  cluster.start("shard", "a");
  cluster.start("gateway", "g");
  cluster.await_sql("SELECT strikes > 0 FROM sectors WHERE name = 'r2'");
  cluster.query("UPDATE sectors SET strikes = 4 WHERE name = 'r2' AND strikes < 4");
  ASSERT_TRUE(eventually([&] { return !row_of("sectors", "r2").value("quarantine", "").empty(); }));
  EXPECT_THAT(try_ctl({"sectors"}).out, ContainsRegex("\nr2 +- .* quarantined: .*no_shop"));
  EXPECT_EQ(cluster.value("SELECT count(*) FROM records WHERE sector = 'r2'"), "0");
  EXPECT_THAT(refusal_of({"move", "r2", "a"}), HasSubstr("'r2' is quarantined"));
  EXPECT_THAT(refusal_of({"lift-quarantine", "r0"}), HasSubstr("'r0' is not quarantined"));

  cluster.query("ALTER TABLE containers DROP CONSTRAINT no_shop");
  EXPECT_THAT(ctl({"lift-quarantine", "r2"})["quarantine"].get<std::string>(),
              HasSubstr("no_shop"));
  cluster.await_sql("SELECT count(*) = 3 FROM monsters WHERE sector = 'r2'");
  expect_a_clean_audit();
}

struct CappedCluster : ClusterFixture {
  CappedCluster() : ClusterFixture({.players = "caps: {r0: 1}"}) {}
};

TEST_F(CappedCluster, LoginsQueueInOrderAndAGateIntoAFullSectorSaysSo) {
  start_two_shards({"g", "h"});
  const auto stands_at = [](const client::GameClient& player, std::uint32_t position) {
    wait_for(player, "its place in the queue", [&](const Picture& now) {
      return now.presence == v1::PRESENCE_QUEUED && now.queue.position() == position;
    });
  };
  Player ada(cluster["g"], "Ada");
  client::GameClient bo(cluster["h"].game, "Bo");
  stands_at(bo, 1);
  const client::GameClient cy(cluster["g"].game, "Cy");
  stands_at(cy, 2);
  EXPECT_TRUE(eventually([&] { return row_of("sectors", "r0")["queued"] == 2; }));

  pass_portal_to(ada, "r1");
  wait_in_sector(bo);
  stands_at(cy, 1);
  await_beats("b");
  const Picture there = ada.picture();
  const v1::Portal back = *std::ranges::find(there.map.portals(), "r0", &v1::Portal::to_map);
  const Vec3 entry = client::to_vec3(back.entry());
  must(ada, client::move_to(entry));
  wait_for(ada, "the gate",
           [&](const Picture& now) { return within(now.position(), entry, 0.5F); });
  EXPECT_EQ(ada.ask(client::use_portal(back.id())), v1::REFUSAL_REASON_SECTOR_FULL);
}

}  // namespace
}  // namespace yonder::test
