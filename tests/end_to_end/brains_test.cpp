#include <gmock/gmock.h>

#include <csignal>

#include "tests/live/served.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using client::GameClient;
using client::Picture;
using nlohmann::json;
using testing::HasSubstr;

std::string a_guard(const Served& server) {
  return server.ctl({"roles", "--role", "guard"})["roles"][0]["holders"][0];
}

bool comes_to_intend(const GameClient& player, const std::string& id, const std::string& name) {
  return player.wait_until([&](const Picture& now) {
    const auto& known = now.welcome.definitions().intentions();
    const auto named = std::ranges::find(known, name, &v1::Named::name);
    const v1::Entity* entity = now.entity(std::stoull(id));
    return entity && entity->condition().intention_id() == (name.empty() ? 0 : named->id());
  });
}

TEST(Brains, AnOperatorDirectsOneAndClientsSeeItsIntention) {
  const TestDatabase database;
  const std::vector<std::string> storage{"--db", database.url()};
  {
    Served first(storage);
    first.when_ready();
  }
  database.run(R"(UPDATE flags SET flags =
    '[{"name": "bandits_roused", "value": "true", "set_at": 1, "set_by": "wilds"}]')");
  Served server(storage);
  const std::string guard = a_guard(server.when_ready());
  const auto refusal = [&](std::vector<std::string> words) {
    const Finished finished = server.try_ctl(std::move(words));
    EXPECT_NE(finished.status, 0);
    return finished.err;
  };
  EXPECT_THAT(refusal({"signal", guard, "stand_down"}), HasSubstr("far from any player"));
  EXPECT_THAT(refusal({"signal", guard, "stand_dwon"}), HasSubstr("did you mean 'stand_down'?"));
  EXPECT_THAT(refusal({"interrupt", guard, "boar", "--with", "x"}), HasSubstr("NAME=VALUE"));

  GameClient player(server.game, "Ada");
  ASSERT_TRUE(comes_to_intend(player, guard, "on_alert"));
  // The first of these never ends. The second replaces it, and ends after one stroll.
  server.ctl({"interrupt", guard, "townsfolk"});
  ASSERT_TRUE(comes_to_intend(player, guard, ""));
  EXPECT_THAT(refusal({"interrupt", guard, "monster", "--with", "roam=3s"}), HasSubstr("roam"));
  server.ctl({"interrupt", guard, "monster", "--with", "roam=3"});
  ASSERT_TRUE(comes_to_intend(player, guard, "on_alert"));

  server.ctl({"signal", guard, "stand_down"});
  ASSERT_TRUE(comes_to_intend(player, guard, ""));
  EXPECT_TRUE(eventually([&] {
    return database.value("SELECT count(*) FROM flags WHERE flags -> 0 ->> 'value' = 'false'") ==
           database.value("SELECT count(*) FROM sectors");
  }));
}

// The number of the line in which `from` first stands after `after`, once it has been replaced.
std::int64_t tamper(std::string& text, const std::string& after, const std::string& from,
                    const std::string& to) {
  const std::size_t at = text.find(from, text.find(after));
  text.replace(at, from.size(), to);
  return 1 + std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(at), '\n');
}

TEST(Replay, ARunWithBotsReplaysAndATamperedOneIsCaughtAtItsTick) {
  const TestDatabase database;
  const ScratchDir folder;
  const std::string file = folder.path() / "run";
  Served server({"--db", database.url(), "--record", file});
  const std::string guard = a_guard(server.when_ready());
  std::vector<std::string> command = yonder_command({"bots", "--count", "5", "--seconds", "5"});
  command.insert(command.begin(), {"env", "YONDER_GAME=" + server.game});
  Process bots(command);
  GameClient player(server.game, "Ada");
  wait_in_sector(player);
  attack(player, "guard", [](const Picture& now) { return !now.lines.empty(); });
  server.ctl({"kill", guard, "--cause", "a test"});
  ASSERT_EQ(bots.wait(), 0);
  server.process.signal(SIGTERM);
  ASSERT_EQ(server.process.wait(), 0);

  const auto replay = [&](const std::string& text) {
    return run_yonder({"replay", folder.write("copy", text), "--json"});
  };
  const std::string recording = read_file(file);
  const json honest = json::parse(replay(recording).out);
  EXPECT_EQ(honest["matches"], true);
  EXPECT_EQ(honest["complete"], true);
  EXPECT_GT(honest["ticks"], 20);
  EXPECT_THAT(run_yonder({"replay", file, "--trace", guard}).out, HasSubstr("active: rules/idle"));

  for (const auto& [after, from, to] : std::vector<std::array<std::string, 3>>{
           {"move_to", "\"sequence\":", "\"sequence\":9"},
           {"kill_order", "kill_order\":{", R"(signal_order":{"signal":"x",)"},
           {"\"start\"", "\"deaths\":0", "\"deaths\":1"},
           {"\"tick\":9,", "\"tick\":9,", "\"tick\":10,"}}) {
    std::string text = recording;
    const std::int64_t line = tamper(text, after, from, to);
    const Finished caught = replay(text);
    EXPECT_EQ(caught.status, 1) << after;
    EXPECT_EQ(json::parse(caught.out)["first_difference"]["line"], line) << after;
  }

  const Finished cut_short = replay(recording.substr(0, recording.size() / 2));
  EXPECT_EQ(json::parse(cut_short.out)["complete"], false);
  EXPECT_EQ(cut_short.status, 0);
  EXPECT_THAT(replay("{}\n").err, HasSubstr("not a recording"));
  EXPECT_THAT(replay("{\"recording\":2}\n").err, HasSubstr("format 2"));
  EXPECT_THAT(
      replay(recording.substr(0, recording.find('\n') + 1) + std::string(99, '[') + "\n").err,
      HasSubstr("copy:2: it is nested too deeply"));
  EXPECT_THROW(Served({"--db", database.url(), "--record", file}), std::runtime_error);
  EXPECT_EQ(read_file(file), recording);
}

}  // namespace
}  // namespace yonder::test
