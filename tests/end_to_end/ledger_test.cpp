// Events and the ledger in a real server, as operators, players and scenarios meet them.
#include <csignal>

#include "tests/live/served.h"
#include "tests/sim/ledger/hamlet.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using nlohmann::json;

TEST(ServedEvents, APlagueThatAnOperatorStartsOutlivesSigkillAndKillsNobodyTwice) {
  const ScratchDir folder;
  hamlet("plague: {sector: near, lasts: 4 game minutes, strikes: {count: 12}}",
         "lost: {cause: plague}")
      .write(folder);
  const TestDatabase database;
  const auto deaths = [&] { return std::stoi(database.value("SELECT count(*) FROM deaths")); };
  {
    Served first({"--db", database.url()}, folder.path());
    first.when_ready().ctl({"start-event", "plague"});
    ASSERT_TRUE(eventually([&] { return deaths() > 0; }));
    first.process.signal(SIGKILL);
    first.process.wait();
  }
  Served second({"--db", database.url()}, folder.path());
  second.when_ready();
  const auto plague = [&] { return second.ctl({"events"}).at("events").at(0); };
  ASSERT_TRUE(eventually([&] { return plague().at("going_on") == false; }));
  EXPECT_EQ(plague().at("occurrences"), 1);
  EXPECT_EQ(plague().at("struck"), 12);
  EXPECT_TRUE(plague().at("next_try_ms").is_null());
  EXPECT_EQ(second.ctl({"deaths", "--cause", "plague", "--far"}).at("total"), 12);
  EXPECT_TRUE(eventually([&] {
    return database.value("SELECT count(*) FROM news WHERE parts #>> '{0,total}' = '12'") == "2";
  }));
  EXPECT_EQ(second.ctl({"audit"}).at("violations"), json::array());
}

TEST(ServedQuestions, AnAnswerFromPostgresIsRecordedSoThatTheRecordingReplays) {
  Sketch sketch = hamlet("purge: {places: camp, strikes: {count: 3}}");
  sketch.append("kinds.yaml", "clerk: {faction: folk, health: 1000, scenarios: [test]}");
  sketch.append("scenarios.yaml", "test: {}").add(spawn("clerk", {12, 12}));
  // What it hears changes the sector's hash: it calls its friends only if it knows of the purge.
  sketch.append("scenarios/test.lua", R"(
    return {damaged = function(self, event)
      if self:ask_deaths({map = "beyond"}).total == 3 then
        self:say("doom", 30)
        self:rally(event.attacker, 30)
      end
    end})");
  const ScratchDir folder;
  sketch.write(folder);
  const ScratchDir scratch;
  const std::string recording = scratch.path() / "recording";
  const TestDatabase database;
  Served served({"--db", database.url(), "--record", recording}, folder.path());
  served.when_ready().ctl({"start-event", "purge"});
  ASSERT_TRUE(eventually([&] { return served.ctl({"deaths"}).at("total") == 3; }));

  client::GameClient ada(served.game, "Ada");
  wait_in_sector(ada);
  attack(ada, "clerk", [](const client::Picture& now) { return !now.lines.empty(); });
  served.process.signal(SIGTERM);
  ASSERT_EQ(served.process.wait(), 0);
  const Finished replayed = run_yonder({"replay", recording});
  EXPECT_EQ(replayed.status, 0) << replayed.out << replayed.err;
}

}  // namespace
}  // namespace yonder::test
