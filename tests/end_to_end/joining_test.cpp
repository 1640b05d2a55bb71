// Which processes may join a cluster: newer ones, and those with its keys, but no other world's.
#include <csignal>

#include "tests/end_to_end/cluster_fixture.h"

namespace yonder::test {
namespace {

using client::Picture;
using testing::HasSubstr;

struct Joining : ClusterFixture {
  void restart(const std::string& role, const std::string& name) {
    cluster[name].process.signal(SIGTERM);
    EXPECT_EQ(cluster[name].process.wait(), 0);
    cluster.start(role, name).when_ready();
  }
};

// A kind, an item and a line must each be what this stream's welcome calls it.
void expect_right_names(Player& player) {
  player.drop_a_coin();
  const Picture before = player.picture();
  const v1::Definitions& names = before.welcome.definitions();
  EXPECT_EQ(before.receipts.back().items_moved().lost(0).item_id(), item_id(before, "coin"));
  EXPECT_EQ(before.count_of(item_id(before, "potion")), 3);
  wait_for(player, "the dummy", [&](const Picture& now) {
    return std::ranges::any_of(now.entities, [&](const auto& entry) {
      const v1::Condition& condition = entry.second.condition();
      return condition.health() > 1000 && condition.kind_id() == id_named(names.kinds(), "dummy");
    });
  });
  // A line that is still playing would keep the next from being heard.
  await("a line", [&] {
    player.ask(client::perform(id_named(names.commands(), "hail")));
    return player.wait_until(
        [&](const Picture& now) { return now.lines.size() > before.lines.size(); },
        std::chrono::milliseconds(500));
  });
  const v1::Line line = player.picture().lines.back();
  EXPECT_EQ(line.text(), "Well met");
  EXPECT_EQ(line.line_id(), id_named(names.lines(), "well_met"));
}

TEST_F(Joining, ContentIsUpgradedOneProcessAtATimeWhilePlayersPlay) {
  start_two_shards({"g", "h"});
  Player ada(cluster["h"], "Ada");
  expect_right_names(ada);

  const Ring revised({.revised = true});
  cluster.world = revised.path();
  cluster["g"].process.signal(SIGTERM);
  // It turns ready only after a wait for the sector that no shard has yet.
  cluster.start("gateway", "g");
  await("the new gateway to take a player", [&] {
    return client::GameClient(cluster["g"].game, "Bo").wait_until(&Picture::in_sector);
  });
  Player bo(cluster["g"], "Bo");
  ASSERT_NE(item_id(bo.picture(), "coin"), item_id(ada.picture(), "coin"));
  pass_portal_to(bo, "r1");
  expect_right_names(bo);

  restart("shard", "a");
  await_owner("r0", "a");
  expect_right_names(ada);
  EXPECT_EQ(row_of("shards", "a")["generation"], 2);
  EXPECT_THAT(refusal_of({"move", "annex", "b"}), HasSubstr("it is of an older generation"));
  pass_portal_to(ada, "r1");
  expect_right_names(ada);

  restart("shard", "b");
  await_owner("r1", "b");
  expect_right_names(ada);
  expect_right_names(bo);
  restart("gateway", "h");
  EXPECT_EQ(ada.wait_for_end().value().code, grpc::StatusCode::UNAVAILABLE);

  Player again(cluster["h"], "Ada");
  EXPECT_EQ(money_held(again.picture()), 56);
  pass_portal_to(again, "r0");
  pass_portal_to(again, "annex");
  const std::uint32_t gem = item_id(again.picture(), "gem");
  must(again, client::buy(open_nearest(again, v1::CONTAINER_SORT_SHOP).container_id(), gem, 1));
  attack(again, "newt", [](const Picture& now) { return now.sheet.experience() > 0; });
  EXPECT_EQ(again.picture().count_of(gem), 1);
  EXPECT_EQ(cluster.value("SELECT count(*) FROM mail WHERE parked IS NOT NULL"), "0");
  expect_a_clean_audit();
}

TEST_F(Joining, AProcessWithAnotherWorldOrAnotherDayRefusesAndSaysWhy) {
  cluster.start_all({"a"}, {});
  const auto complaint_of = [&](const std::string& role, const Ring& other) {
    const Finished finished =
        run_yonder({"serve", other.path(), "--dev", "--role", role, "--db", cluster.url(), "--game",
                    "127.0.0.1:0", "--admin", "127.0.0.1:0", "--http", "127.0.0.1:0", "--link",
                    "127.0.0.1:0"});
    EXPECT_EQ(finished.status, 1);
    return finished.err;
  };
  const Ring stranger({.name = "moon"});
  EXPECT_THAT(complaint_of("shard", stranger), HasSubstr("holds the world 'ring', not 'moon'"));
  EXPECT_THAT(complaint_of("gateway", stranger), HasSubstr("holds the world 'ring', not 'moon'"));
  EXPECT_THAT(complaint_of("shard", Ring({.day = "1h"})), HasSubstr("calendar"));
  EXPECT_EQ(cluster.value("SELECT count(*) FROM shards"), "1");
}

TEST_F(Joining, WithGeneratedKeysEveryPortAsksForItsOwn) {
  const ScratchDir keys;
  const ScratchDir other_keys;
  const auto token = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "token");
    const Finished finished = run_yonder(arguments);
    insist(finished.status == 0, finished.err);
    return finished.out.substr(0, finished.out.find('\n'));
  };
  token({"init", keys.path()});
  const LiveCluster::Flags secured{"--keys", keys.path(), "--tls", "game,admin,link"};
  for (const char* shard : {"a", "b"}) cluster.start("shard", shard, secured).when_ready();
  const Served& gateway = cluster.start("gateway", "g", secured).when_ready();

  ctl({"--keys", keys.path(), "--tls", "pin", "r0", "a"});
  ctl({"--keys", keys.path(), "--tls", "pin", "r1", "b"});
  const std::string authority = keys.path() / "ca.crt";
  const std::string viewer = keys.write("viewer", token({"viewer", "vi", "--keys", keys.path()}));
  EXPECT_THAT(refusal_of({"--tls-ca", authority, "--tls", "shards"}), HasSubstr("token"));
  for (const char* list : {"shards", "sectors"})
    ctl({"--tls-ca", authority, "--tls", "--token-file", viewer, list});
  EXPECT_THAT(refusal_of({"--tls-ca", authority, "--tls", "--token-file", viewer, "drain", "a"}),
              HasSubstr("operator"));

  const client::Tls tls{true, read_file(authority)};
  EXPECT_EQ(client::GameClient(gateway.game, "Ada", "ann", {}, tls).wait_for_end().value().code,
            grpc::StatusCode::UNAUTHENTICATED);
  Player ada(gateway, "Ada", token({"player", "ann", "--keys", keys.path()}), tls);
  pass_portal_to(ada, "r1");
  ada.drop_a_coin();

  std::filesystem::copy(keys.path(), other_keys.path());
  other_keys.write("link.secret", std::string(40, 'x'));
  const Served& stranger =
      cluster.start("gateway", "x", {"--keys", other_keys.path(), "--tls", "link"});
  await("a refusal of its secret", [&] { return stranger.has_logged("secret"); });
  EXPECT_FALSE(stranger.is_ready());
}

}  // namespace
}  // namespace yonder::test
