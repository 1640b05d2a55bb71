#include <gmock/gmock.h>

#include <csignal>
#include <set>
#include <thread>

#include "tests/live/served.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

namespace fs = std::filesystem;
using client::GameClient;
using client::Picture;
using nlohmann::json;
using testing::HasSubstr;

json innkeepers(const Served& server) {
  return server.ctl({"roles", "--role", "innkeeper"})["roles"][0]["holders"];
}

fs::path pid_file(const ScratchDir& data) {
  return data.path() / "postgres/cluster/postmaster.pid";
}

// Null until there is one.
const v1::Receipt* receipt_of(const Picture& picture, v1::Receipt::EventCase event) {
  const auto found = std::ranges::find(picture.receipts, event, &v1::Receipt::event_case);
  return found == picture.receipts.end() ? nullptr : &*found;
}

auto has_receipt(v1::Receipt::EventCase event) {
  return [event](const Picture& now) { return receipt_of(now, event) != nullptr; };
}

enum class Postgres : std::uint8_t { orphaned, dead };

class Crash : public testing::TestWithParam<Postgres> {};

TEST_P(Crash, EveryReceiptedDeathStandsOnceAndOneSuccessorTakesThePost) {
  const ScratchDir data;
  std::set<std::string> receipted;
  std::string innkeeper;
  {
    Served server({"--data", data.path()});
    innkeeper = innkeepers(server.when_ready()).at(0);
    const std::string merchant =
        server.ctl({"roles", "--role", "merchant"})["roles"][0]["holders"][0];
    receipted.insert(server.ctl({"kill", merchant, "--cause", "a falling crate"})["death"]);

    GameClient player(server.game, "Ada");
    wait_in_sector(player);
    pass_portal_to(player, "inn");
    attack(player, "villager", has_receipt(v1::Receipt::kKilled));
    // At once, while the mail that fills the post is still on its way.
    server.process.signal(SIGKILL);
    if (GetParam() == Postgres::dead) {
      ASSERT_EQ(kill(std::stoi(read_file(pid_file(data))), SIGKILL), 0);
    }
    const v1::Killed killed = receipt_of(player.picture(), v1::Receipt::kKilled)->killed();
    ASSERT_EQ(std::to_string(killed.victim_id()), innkeeper);
    receipted.insert(std::to_string(killed.death_id()));
  }

  Served server({"--data", data.path()});
  const json ledger = server.when_ready().ctl({"deaths"});
  EXPECT_EQ(ledger["total"], 2);
  EXPECT_EQ((std::set<std::string>{ledger["deaths"][0]["id"], ledger["deaths"][1]["id"]}),
            receipted);
  EXPECT_EQ(ledger["deaths"][0]["killer_name"], "Ada");

  const auto holder_names = [&](const std::string& role) {
    return server.ctl({"roles", "--role", role})["roles"][0]["holder_names"];
  };
  EXPECT_TRUE(eventually([&] { return holder_names("innkeeper") == json{"Tom Tapwell"}; }));
  EXPECT_GT(holder_names("cultist").size(), 1) << "a membership's holders are listed too";
  EXPECT_TRUE(eventually([&] { return holder_names("merchant") == json{"Nell Reed"}; }));
  EXPECT_EQ(server.ctl({"audit"})["violations"], json::array());

  // The receipt was never acknowledged, so it comes again.
  GameClient player(server.game, "Ada");
  ASSERT_TRUE(player.wait_until(has_receipt(v1::Receipt::kKilled)));
  const std::uint64_t death =
      receipt_of(player.picture(), v1::Receipt::kKilled)->killed().death_id();
  EXPECT_TRUE(receipted.contains(std::to_string(death)));
}

INSTANTIATE_TEST_SUITE_P(Serve, Crash, testing::Values(Postgres::orphaned, Postgres::dead),
                         [](const auto& test) {
                           return test.param == Postgres::dead ? "Dead" : "Orphaned";
                         });

TEST(Serve, SigtermCommitsStopsTheDatabaseAndLosesNoStep) {
  const ScratchDir data;
  Picture last;
  {
    Served server({"--data", data.path()});
    GameClient player(server.when_ready().game, "Ada");
    wait_in_sector(player);
    pass_portal_to(player, "wilds");
    const Vec3 goal = player.picture().position() + Vec3{3, 0, 0};
    player.ask(client::move_to(goal));
    ASSERT_TRUE(
        player.wait_until([&](const Picture& now) { return within(now.position(), goal, 0.01F); }));
    server.process.signal(SIGTERM);
    EXPECT_EQ(player.wait_for_end().value().code, grpc::StatusCode::UNAVAILABLE);
    EXPECT_EQ(server.process.wait(), 0) << server.process.err();
    EXPECT_FALSE(fs::exists(pid_file(data)));
    last = player.picture();
  }
  Served server({"--data", data.path()});
  GameClient player(server.when_ready().game, "Ada");
  wait_in_sector(player);
  EXPECT_THAT(server.process.err(), testing::Not(HasSubstr("has stalled")));
  EXPECT_EQ(player.picture().map.name(), "wilds");
  EXPECT_TRUE(within(player.picture().position(), last.position(), 0.01F));
  EXPECT_GE(player.picture().time_ms, last.time_ms);
}

TEST(Serve, TwoStartedAtOnceOnOneDatabaseShareTheSectorsAndOneTakesOverFromTheOther) {
  const TestDatabase database;
  std::optional<Served> other;
  std::thread starting([&] { other.emplace(std::vector<std::string>{"--db", database.url()}); });
  Served one({"--db", database.url()});
  starting.join();
  const auto owners_are = [&](const char* count) {
    return database.value("SELECT count(DISTINCT coalesce(owner, 0)) FROM sectors") == count;
  };
  one.when_ready();
  other->when_ready();
  ASSERT_TRUE(eventually([&] { return owners_are("2"); }));
  GameClient player(one.game, "Ada");
  wait_in_sector(player);

  other->process.signal(SIGKILL);
  ASSERT_TRUE(eventually([&] { return owners_are("1"); }));
  wait_to_act(player);
  pass_portal_to(player, "wilds");
  one.process.signal(SIGTERM);
  EXPECT_EQ(one.process.wait(), 0);
  EXPECT_EQ(database.value("SELECT count(owner) FROM sectors"), "0");
}

TEST(Serve, APlayerKeepsTheStreamThroughARestartOfTheDatabase) {
  TestDatabase database;
  Served server({"--db", database.url()});
  GameClient player(server.when_ready().game, "Ada");
  wait_in_sector(player);
  database.stop();
  pass_portal_to(player, "inn");
  database.start();
  pass_portal_to(player, "town");
  pass_portal_to(player, "wilds");
  EXPECT_TRUE(player.wait_until(has_receipt(v1::Receipt::kCrossed)));
}

TEST(Serve, StartsItsPrivateDatabaseAgainWhenThatDies) {
  const ScratchDir data;
  Served server({"--data", data.path()});
  const json before = innkeepers(server.when_ready());
  ASSERT_EQ(kill(std::stoi(read_file(pid_file(data))), SIGKILL), 0);
  ASSERT_TRUE(eventually([&] { return server.has_logged("starting it again"); }));
  ASSERT_TRUE(eventually([&] { return server.try_ctl({"roles"}).status == 0; }));
  EXPECT_EQ(innkeepers(server), before);
}

TEST(Serve, AnAttackedGuardCallsForHelpAndTheAttackerDiesAndRespawns) {
  const TestDatabase database;
  Served server({"--db", database.url()});
  GameClient player(server.when_ready().game, "Ada");
  wait_in_sector(player);
  attack(player, "guard", has_receipt(v1::Receipt::kDied));
  const Picture after = player.picture();
  ASSERT_EQ(after.lines.size(), 1);
  EXPECT_THAT(after.lines[0].text(), HasSubstr("Ada"));
  const json sectors = server.ctl({"sectors"})["sectors"];
  EXPECT_TRUE(std::ranges::any_of(sectors, [](const json& it) { return it["near_cells"] > 0; }));

  EXPECT_EQ(player.ask(client::stop()), v1::REFUSAL_REASON_DEAD);
  player.wait_until([&](const Picture& now) {
    return now.time_ms > after.time_ms + now.welcome.respawn_after_ms();
  });
  EXPECT_EQ(player.ask(client::respawn()), v1::REFUSAL_REASON_UNSPECIFIED);
}

TEST(Serve, RefusesFlagsThatWouldExposeItOrMakeNoSense) {
  for (const auto& [flags, complaint] :
       std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{}, "needs --dev"},
           {{"--dev", "--admin", "0.0.0.0:0"}, "--admin: --dev binds only to loopback"},
           {{"--dev", "--game", "7400"}, "--game"},
           {{"--dev", "--data", "a", "--db", "b"}, "not both"},
           {{"--dev", "--db", ""}, "--db: it is empty"},
           {{"--dev", "--role", "shard"}, "needs --db"},
           {{"--dev", "--seed", "-1"}, "--seed"}}) {
    std::vector<std::string> arguments{"serve", "no-such-world"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Finished finished = run_yonder(arguments);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace yonder::test
