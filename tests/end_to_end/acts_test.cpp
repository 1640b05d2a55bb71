#include <gmock/gmock.h>

#include <csignal>
#include <cstdio>
#include <future>
#include <set>

#include "tests/live/served.h"
#include "tests/stage/sketch.h"
#include "tests/support/database.h"
#include "tools/client/account_client.h"

namespace yonder::test {
namespace {

using client::GameClient;
using client::Picture;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

struct Acts : testing::Test {
  Acts() {
    Sketch()
        .add_inn(1)
        .append("items.yaml", "coin: {currency: true}\nrock: {stack: 1}")
        .append("roles.yaml", "spy:")
        .append("people.csv", "bob,Bob,villager,green,spy")
        .append("graphs/idler.yaml", "flags: {alarm: false}\nroot: {wait: 1s}")
        .append("scenarios.yaml", "greet: {limit: {every: 10s}}")
        .append("scenarios/greet.lua", "return {started = function(self) self:take_turn() end}")
        .write(folder);
    start();
  }
  void TearDown() override {
    EXPECT_EQ(ctl({"audit"})["violations"], Json::array());
    if (HasFailure()) std::fputs(server->process.err().c_str(), stderr);
  }

  void start() { server.emplace(Words{"--db", database.url()}, folder.path()).when_ready(); }
  Json ctl(Words words) const { return server->ctl(std::move(words)); }
  std::string refusal_of(Words words, int status = 1) const {
    const Finished finished = server->try_ctl(std::move(words));
    EXPECT_EQ(finished.status, status) << finished.out << finished.err;
    return finished.err;
  }
  std::string value(const std::string& statement) const {
    return sql::Connection(database.url()).run(statement).at(0).at(0).text();
  }

  std::unique_ptr<GameClient> enter(const std::string& name) const {
    auto player = std::make_unique<GameClient>(server->game, name);
    wait_in_sector(*player);
    return player;
  }
  static std::string ending_of(const GameClient& player) {
    return player.wait_for_end().value_or(client::StreamEnd{}).explanation;
  }
  std::string turning_away(const std::string& name) const {
    return ending_of(GameClient(server->game, name));
  }
  Json listed(const std::string& name) const {
    return ctl({"players", "--name", name})["players"].at(0);
  }

  ScratchDir folder;
  TestDatabase database;
  std::optional<Served> server;
};

TEST_F(Acts, CreaturesAreSpawnedRevivedAndTeleported) {
  const auto ada = enter("Ada");
  const Json boars = ctl({"spawn", "boar", "--count", "2", "--map", "field", "--at", "14,12",
                          "--radius", "2"})["monster_ids"];
  ASSERT_EQ(boars.size(), 2);
  const std::string boar = boars[1];
  wait_for(*ada, "a boar",
           [&](const Picture& now) { return now.entity(std::stoull(boar)) != nullptr; });
  ctl({"kill", boar, "--cause", "a cull"});
  EXPECT_THAT(refusal_of({"spawn", "baor", "--place", "bar"}), HasSubstr("did you mean 'boar'"));
  EXPECT_THAT(refusal_of({"spawn", "boar", "--map", "hut", "--at", "50,1"}, 2),
              HasSubstr("off the map"));
  EXPECT_THAT(refusal_of({"spawn", "boar"}, 2), HasSubstr("either a place"));

  ctl({"kill", "--player", "ada", "--cause", "a trap"});
  EXPECT_EQ(listed("Ada")["alive"], false);
  ctl({"revive", "--player", "Ada"});
  ctl({"teleport", "--player", "Ada", "--place", "camp"});
  wait_for(*ada, "the camp",
           [](const Picture& now) { return now.in_sector() && now.map.name() == "beyond"; });
  must(*ada, client::stop());

  server.reset();
  start();
  EXPECT_THAT(refusal_of({"revive", boar}), HasSubstr("can live again"));
  ctl({"kill", boars[0], "--cause", "a cull"});
}

TEST_F(Acts, RolesPoolsLimitsFlagsAndPinsAreChanged) {
  const std::string ann = value("SELECT id FROM people WHERE name = 'Ann'");
  const std::string bob = value("SELECT id FROM people WHERE name = 'Bob'");
  EXPECT_EQ(ctl({"assign", ann, "spy"})["post_id"], nullptr);
  ctl({"kill", value("SELECT members[1] FROM pools"), "--cause", "a fever"});
  EXPECT_THAT(refusal_of({"assign", bob, "innkeeper"}), HasSubstr("remove a holder first"));
  ctl({"unassign", ann, "innkeeper"});
  await("the vacancy", [&] { return value("SELECT holder FROM posts").empty(); });
  EXPECT_EQ(ctl({"assign", bob, "innkeeper"})["post_id"], value("SELECT id FROM posts"));
  await("the pool to hear", [&] {
    return value("SELECT count(*) FROM mail JOIN pools ON pools.id = to_record") == "0";
  });
  EXPECT_EQ(ctl({"refill", "drifters"})["newcomers"], 1);
  ctl({"teleport", bob, "--place", "bar"});
  await("the takeover", [&] { return ctl({"successions", "--step", "operator"})["total"] == 1; });

  ctl({"limit", "greet", "--burst", "4"});
  ctl({"limit", "greet", "--sector", "near", "--cooldown", "2min", "--every", "0"});
  ctl({"limit", "greet", "--sector", "beyond", "--reset"});
  const Json scenarios = ctl({"scenarios"})["scenarios"];
  EXPECT_EQ(scenarios.at(0)["changed_limits"], nullptr);
  EXPECT_EQ(scenarios.at(1)["changed_limits"],
            Json({{"every_s", 0}, {"burst", 4}, {"cooldown_s", 120}, {"concurrent", 0}}));
  EXPECT_THAT(refusal_of({"limit", "greet"}, 2), HasSubstr("give a limit"));

  EXPECT_THAT(refusal_of({"set-flag", "alarm", "loud"}, 2), HasSubstr("cannot be 'loud'"));
  ctl({"set-flag", "alarm", "true"});
  EXPECT_EQ(ctl({"flags"})["flags"].at(0)["value"], "true");
  ctl({"reset-flag", "alarm"});
  EXPECT_EQ(ctl({"flags"})["flags"].at(0)["value"], "false");

  EXPECT_EQ(ctl({"pin-cells", "--map", "field", "--at", "100,4", "--for", "1h"})["cells"], 1);
  EXPECT_EQ(ctl({"pinned-cells"})["cells"].at(0)["centre"], Json({104, 0, 8}));
  EXPECT_EQ(ctl({"free-cells", "--map", "field"})["cells"], 1);
  EXPECT_EQ(ctl({"pinned-cells"})["cells"], Json::array());
}

TEST_F(Acts, PlayersAreToldMutedKickedAndBanned) {
  auto ada = enter("Ada");
  const auto adam = enter("Adam");
  ctl({"announce", "Nobody is there", "--sector", "beyond"});
  ctl({"announce", "Back at noon"});
  ctl({"announce", "Hello", "--sector", "near"});
  wait_for(*adam, "announcements",
           [](const Picture& now) { return now.announcements.size() >= 2; });
  EXPECT_EQ(adam->picture().announcements, (Words{"Back at noon", "Hello"}));

  const v1::Command hello = client::chat(v1::CHANNEL_SAY, "hello");
  ctl({"mute", "--player", "Ada", "--for", "2d", "--reason", "spam"});
  EXPECT_EQ(ada->ask(hello), v1::REFUSAL_REASON_MUTED);
  EXPECT_EQ(listed("Ada")["mute_reason"], "spam");
  ctl({"unmute", "--player", "Ada"});
  must(*ada, hello);

  ctl({"kick", "--player", "Ada", "--reason", "cool off"});
  EXPECT_EQ(ending_of(*ada), "kicked: cool off");
  EXPECT_EQ(ctl({"players", "--online"})["players"].size(), 1);
  const Json page = ctl({"players", "--name", "AD", "--limit", "1"});
  EXPECT_EQ(ctl({"players", "--page", page["next_page_token"]})["players"].at(0)["name"], "Adam");

  ada = enter("Ada");
  const std::string account = listed("Ada")["account"];
  EXPECT_EQ(ctl({"players", "--account", "nobody"})["players"], Json::array());
  EXPECT_GE(ctl({"ban", "--player", "Ada", "--reason", "=HYPERLINK(\"x\")"})["kicked"], 1);
  EXPECT_THAT(ending_of(*ada), HasSubstr("banned: =HYPER"));
  EXPECT_THAT(turning_away("Ada"), HasSubstr("banned: =HYPER"));
  EXPECT_THAT(server->try_ctl({"bans", "--csv"}).out,
              HasSubstr(",no end,\"'=HYPERLINK(\"\"x\"\")\"\n"));
  ctl({"ban", "zed", "--reason", "a bot", "--for", "1h"});
  const Json bans = ctl({"bans", "--limit", "1"});
  EXPECT_EQ(ctl({"bans", "--page", bans["next_page_token"]})["bans"].at(0)["account"], "zed");
  ctl({"unban", account});
  EXPECT_THAT(refusal_of({"unban", account}), HasSubstr("not banned"));
  ada = enter("Ada");

  ctl({"ban", account, "--reason", "briefly", "--for", "1s"});
  await("the ban to end", [&] { return listed("Ada")["banned"] == false; });
  ada = enter("Ada");
}

TEST_F(Acts, ABanEndsALoginThatIsNotYetCommittedAndKeepsTheCharacter) {
  const client::AccountClient account(server->game);
  const std::uint64_t id = account.create({.name = "Ada"}).id();
  await("her arrival",
        [&] { return value("SELECT count(*) FROM mail WHERE kind LIKE 'player%'") == "0"; });
  ctl({"pause", "near"});
  const GameClient ada(server->game, "Ada");
  await("her login",
        [&] { return value("SELECT count(*) FROM mail WHERE kind = 'login'") == "1"; });
  EXPECT_THAT(refusal_of({"--timeout", "2", "ban", "--player", "Ada", "--reason", "a bot"}),
              HasSubstr("still stands"));
  ctl({"resume", "near"});
  EXPECT_EQ(ending_of(ada), "banned: a bot");
  EXPECT_THROW(account.remove(id), client::CallFailed);
  EXPECT_THAT(refusal_of({"audit-log", "--rpc", "ban"}, 2), HasSubstr("no such RPC"));
}

TEST_F(Acts, MaintenanceKeepsOutAllButThoseInsideAndThoseAllowed) {
  auto ada = enter("Ada");
  const auto bo = enter("Bo");
  ctl({"kick", "--player", "Bo", "--reason", "a test"});
  ctl({"close-logins", "--message", "back at noon"});
  EXPECT_EQ(turning_away("Bo"), "maintenance: back at noon");
  must(*ada, client::stop());
  ada = enter("Ada");

  const std::string account = listed("Bo")["account"];
  ctl({"close-logins", "--message", "staff only", "--allow", account});
  EXPECT_EQ(ctl({"maintenance"})["allowed_accounts"], Json::array({account}));
  enter("Bo");
  ctl({"open-logins"});
  EXPECT_EQ(ctl({"maintenance"})["closed"], false);
  enter("Cy");
}

TEST_F(Acts, AGrantHappensOnceWhateverIsRepeatedOrKilled) {
  auto ada = enter("Ada");
  const std::string id = listed("Ada")["id"];
  const auto grant = [&](const std::string& key, const std::string& item) {
    return Words{"grant", id, "--key", key, "--item", item, "--source", "shop"};
  };
  const auto rocks = [&] { return value("SELECT sum(count) FROM holdings WHERE item = 'rock'"); };

  std::vector<std::future<Json>> calls(6);
  for (auto& call : calls)
    call = std::async(std::launch::async, [&] { return ctl(grant("p1", "rock=30")); });
  std::multiset<Json> answers;
  for (auto& call : calls) answers.insert(call.get());
  const Json time = answers.begin()->at("time_ms");
  EXPECT_EQ(answers.count(Json({{"time_ms", time}, {"repeated", true}})), 5);
  EXPECT_THAT(refusal_of(grant("p1", "rock=31")), HasSubstr("used for another grant"));
  EXPECT_THAT(refusal_of(grant("p2", "rokc")), HasSubstr("did you mean 'rock'"));
  EXPECT_EQ(rocks(), "30");

  // While this lock is held, the sector can read the order and obey it, but commit nothing.
  std::optional<sql::Connection> blocker(database.url());
  blocker->run_script("BEGIN; LOCK TABLE transfers");
  Words hurried = grant("p2", "rock");
  hurried.insert(hurried.end(), {"--timeout", "4"});
  EXPECT_THAT(refusal_of(hurried), HasSubstr("still stands"));
  const Words late{"audit-log", "--status", "DEADLINE_EXCEEDED"};
  EXPECT_EQ(ctl(late)["entries"].at(0)["later"], "waiting");
  server->process.signal(SIGKILL);
  server->process.wait();
  blocker.reset();
  start();

  EXPECT_EQ(ctl(grant("p2", "rock"))["repeated"], true);
  EXPECT_EQ(ctl(grant("p1", "rock=30"))["time_ms"], time);
  EXPECT_EQ(rocks(), "31");
  EXPECT_THAT(ctl(late)["entries"].at(0)["later"].get<std::string>(), HasSubstr("done on day"));
  EXPECT_EQ(ctl({"totals", "--item", "rock"})["totals"][0]["sources"],
            Json({{"grant:shop", "31"}}));
  ada = enter("Ada");
  wait_for(*ada, "the goods", [](const Picture& now) {
    return now.count_of(client::id_of(now.welcome.definitions().items(), "rock")) == 31;
  });
}

TEST_F(Acts, TheAuditLogHasEveryActAndPrintsNoControlCharacter) {
  ctl({"announce", "first"});
  refusal_of({"refill", "nobody"});
  ctl({"flags"});
  ctl({"open-logins"});
  const Json page = ctl({"audit-log", "--limit", "2", "--last", "1h"});
  EXPECT_EQ(page["entries"].at(0)["rpc"], "OpenLogins");
  EXPECT_EQ(page["entries"].at(1)["status"], "NOT_FOUND");
  const Json rest = ctl({"audit-log", "--page", page["next_page_token"]})["entries"];
  ASSERT_EQ(rest.size(), 1);
  EXPECT_EQ(rest[0]["request"], R"({"text":"first"})");
  EXPECT_EQ(ctl({"audit-log", "--containing", "first", "--rpc", "Announce", "--who",
                 rest[0]["who"]})["entries"],
            rest);
  EXPECT_EQ(ctl({"audit-log", "--who", "somebody"})["entries"], Json::array());

  value(R"(UPDATE audit_log SET who = U&'a\001b[2J\009b\000ab' RETURNING who)");
  EXPECT_THAT(server->try_ctl({"audit-log"}).out, HasSubstr(R"(a\x1b[2J\xc2\x9b\x0ab)"));
  EXPECT_THAT(server->try_ctl({"audit-log", "--json"}).out, HasSubstr(R"(a\u001b[2J\u009b\nb)"));
  EXPECT_THAT(server->try_ctl({"audit-log", "--csv"}).out, Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace yonder::test
