// Roles, chests, pools and secrets in a real server, across its sudden death.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/live/served.h"
#include "tests/sim/society/village.h"
#include "tests/support/database.h"

namespace yonder::test {
namespace {

using client::GameClient;
using client::Picture;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

// Ann serves at a stall beside the players' start, and Cyn chants 12 m from it.
Sketch market() {
  Sketch sketch = village(R"(
keeper: {home: near, title: Stallkeeper, workplace: stall, wears: [apron], talk: welcome, succession: [pool], pool: drifters}
cultist: {secret: true, title: Initiate, cover: sleep, wears: [robe]}
sleeper: {carries: {candle: 2}})",
                          R"(ann,villager,stall,"keeper,sleeper",tapwell
cyn,villager,inn,cultist,tapwell
old,villager,inn,,tapwell)",
                          "kind: runner, size: 2");
  sketch.add(place("stall", {11, 11, 2, 2}));
  sketch.append("kinds.yaml", "runner: {<<: *villager, walk_speed: 10}");
  sketch.append("items.yaml", "apron: {slot: body}\nrobe: {slot: body}\ncandle:");
  sketch.append("lines.yaml", "welcome: \"Well met, {player}.\"");
  return sketch.append(
      "schedules.csv",
      "role,from,place,activity\nkeeper,00:00,stall,serve\ncultist,00:00,inn,chant");
}

v1::Command talk_to_keeper() {
  v1::Command command;
  command.mutable_talk()->set_role("keeper");
  return command;
}

std::uint64_t id_in(const TestDatabase& database, const std::string& name) {
  return std::stoull(database.value("SELECT id FROM people WHERE name = '" + name + "'"));
}

// All that the client has been told of the world and of those in view.
std::string told(const Picture& picture) {
  std::string text = picture.welcome.DebugString() + picture.sheet.DebugString();
  for (const auto& [handle, entity] : picture.entities) text += entity.DebugString();
  return text;
}

void uncover_by_watching(GameClient& player, std::uint64_t cyn) {
  ASSERT_TRUE(player.wait_until([&](const Picture& now) {
    return now.entity(cyn) && now.entity(cyn)->condition().activity_id() != 0;
  }));
  const Picture before = player.picture();
  for (const char* secret : {"cultist", "Initiate", "chant"})
    EXPECT_THAT(told(before), Not(HasSubstr(secret)));
  EXPECT_THAT(told(before), HasSubstr("Stallkeeper"));
  player.ask(client::move_to(client::position_of(*before.entity(cyn))));
  ASSERT_TRUE(player.wait_until([](const Picture& now) { return !now.receipts.empty(); }));
  EXPECT_EQ(player.picture().receipts.back().uncovered().title(), "Initiate");
}

TEST(Society, RolesChestsPoolsAndSecretsSurviveSigkill) {
  const ScratchDir world;
  market().write(world);
  const TestDatabase database;
  const std::string chests = "SELECT jsonb_agg(items ORDER BY name) FROM containers";
  std::string stored;
  {
    Served server({"--db", database.url()}, world.path());
    GameClient player(server.when_ready().game, "Ada");
    wait_in_sector(player);
    ASSERT_TRUE(
        eventually([&] { return player.ask(talk_to_keeper()) == v1::REFUSAL_REASON_UNSPECIFIED; }));
    uncover_by_watching(player, id_in(database, "cyn"));
    EXPECT_EQ(player.picture().lines.at(0).text(), "Well met, Ada.");
    stored = database.value(chests);
    EXPECT_THAT(stored, HasSubstr("candle"));
    server.ctl({"kill", std::to_string(id_in(database, "old")), "--cause", "age"});
    server.ctl({"kill", std::to_string(id_in(database, "ann")), "--cause", "a falling crate"});
    // At once, while the mail that fills the post is still on its way.
    server.process.signal(SIGKILL);
  }

  Served server({"--db", database.url()}, world.path());
  server.when_ready();
  ASSERT_TRUE(
      eventually([&] { return database.value("SELECT count(*) FROM successions") == "1"; }));
  EXPECT_EQ(database.value("SELECT predecessor_name || ' ' || step FROM successions"), "ann pool");
  EXPECT_EQ(server.ctl({"roles", "--role", "keeper"})["roles"][0]["holder_names"],
            json::array({"drifters"}));
  EXPECT_EQ(database.value("SELECT cardinality(members) || ' of ' || newcomers FROM pools"),
            "1 of 2");
  EXPECT_EQ(database.value(chests), stored);

  // The dead were not loaded, and an order for one is still answered.
  EXPECT_THAT(
      [&] { server.ctl({"kill", std::to_string(id_in(database, "old")), "--cause", "again"}); },
      testing::ThrowsMessage<std::runtime_error>(HasSubstr("dead already")));
  EXPECT_EQ(server.ctl({"audit"})["violations"], json::array());

  GameClient player(server.game, "Ada");
  ASSERT_TRUE(player.wait_until([](const Picture& now) { return now.sheet.secrets_size() == 1; }));
  EXPECT_EQ(player.picture().sheet.secrets(0).role(), "cultist");
}

}  // namespace
}  // namespace yonder::test
