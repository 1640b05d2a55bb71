#include <gmock/gmock.h>

#include <set>

#include "tests/live/served.h"
#include "tests/support/database.h"
#include "tools/client/account_client.h"

namespace yonder::test {
namespace {

using client::AccountClient;
using client::GameClient;
using client::Picture;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

struct Players : testing::Test {
  Players() { server.when_ready(); }

  TestDatabase database;
  Served server{{"--db", database.url()}};
};

// All that the player has heard, once it has heard `last`.
std::vector<std::string> heard_until(const GameClient& player, const std::string& last) {
  wait_for(player, last,
           [&](const Picture& now) { return !now.chat.empty() && now.chat.back().text() == last; });
  const Picture picture = player.picture();
  std::vector<std::string> texts(picture.chat.size());
  std::ranges::transform(picture.chat, texts.begin(), [](const auto& line) { return line.text(); });
  return texts;
}

void wait_for_party_of(const GameClient& player, int size) {
  wait_for(player, "the roster",
           [&](const Picture& now) { return now.sheet.party().members_size() == size; });
}

TEST_F(Players, APartyAndItsChatHoldTogetherAcrossAGate) {
  GameClient ada(server.game, "Ada");
  GameClient bo(server.game, "Bø");
  GameClient cy(server.game, "Cy");
  for (GameClient* player : {&ada, &bo, &cy}) wait_in_sector(*player);
  must(ada, client::invite("BØ"));
  wait_for(bo, "an invitation", [](const Picture& now) { return now.sheet.has_invitation(); });
  EXPECT_EQ(bo.picture().sheet.invitation().from().name(), "Ada");
  pass_portal_to(bo, "wilds");
  must(bo, client::answer_invitation(true));
  wait_for_party_of(ada, 2);
  wait_for_party_of(bo, 2);

  must(ada, client::chat(v1::CHANNEL_SAY, "near"));
  must(ada, client::chat(v1::CHANNEL_SECTOR, "town"));
  must(ada, client::chat(v1::CHANNEL_PARTY, "us"));
  EXPECT_THAT(heard_until(bo, "us"), ElementsAre("us"));
  must(bo, client::whisper("cy", "你好"));
  must(bo, client::chat(v1::CHANNEL_PARTY, "here"));
  EXPECT_THAT(heard_until(ada, "here"), ElementsAre("near", "town", "us", "here"));
  EXPECT_THAT(heard_until(cy, "你好"), ElementsAre("near", "town", "你好"));

  const std::uint64_t bo_id = bo.picture().welcome.character_id();
  must(ada, client::promote(bo_id));
  wait_for(bo, "the lead",
           [&](const Picture& now) { return now.sheet.party().leader_id() == bo_id; });
  must(bo, client::expel(ada.picture().welcome.character_id()));
  wait_for_party_of(ada, 0);
  wait_for_party_of(bo, 0);
}

TEST_F(Players, ACharacterIsCreatedPlayedAndDeletedAndItsNameIsThenFree) {
  const AccountClient account(server.game, "ann");
  const v1::GetCreationOptionsResponse options = account.options();
  const v1::Character created =
      account.create({"李雷", *options.kinds().rbegin(), *options.starts().rbegin(), "red"});
  GameClient player(server.game, created.id(), "ann");
  wait_in_sector(player);
  const v1::Welcome welcome = player.picture().welcome;
  EXPECT_EQ(welcome.definitions().kinds(static_cast<int>(welcome.kind_id()) - 1).name(),
            created.kind());
  EXPECT_EQ(welcome.looks(), "red");
  EXPECT_EQ(player.picture().map.name(), created.map());
  EXPECT_THAT([&] { account.remove(created.id()); },
              testing::ThrowsMessage<client::CallFailed>(HasSubstr("online")));

  player.leave();
  ASSERT_TRUE(eventually([&] { return !account.list().at(0).online(); }));
  account.remove(created.id());
  EXPECT_TRUE(account.list().empty());
  EXPECT_EQ(GameClient(server.game, created.id(), "ann").wait_for_end().value().code,
            grpc::StatusCode::NOT_FOUND);

  GameClient namesake(server.game, "李雷", "ben");
  wait_in_sector(namesake);
  EXPECT_NE(namesake.picture().welcome.character_id(), created.id());
  EXPECT_EQ(server.ctl({"audit"})["violations"], json::array());
}

TEST_F(Players, ASecondStreamTakesOverAndALogoutInCombatLeavesTheBody) {
  GameClient first(server.game, "Ada");
  wait_in_sector(first);
  GameClient second(server.game, "ADA");
  wait_in_sector(second);
  EXPECT_EQ(first.wait_for_end().value().code, grpc::StatusCode::ABORTED);
  const std::uint64_t ada = second.picture().welcome.character_id();

  attack(second, "guard", [](const Picture& now) { return now.own.in_combat(); });
  second.leave();
  EXPECT_EQ(second.wait_for_end().value().code, grpc::StatusCode::OK);
  const AccountClient account(server.game);
  ASSERT_TRUE(eventually([&] { return !account.list().at(0).online(); }));
  EXPECT_THAT([&] { account.remove(ada); },
              testing::ThrowsMessage<client::CallFailed>(HasSubstr("still in the world")));
  GameClient third(server.game, ada);
  wait_in_sector(third);
}

// What bots do is up to chance, so they play on, as the same characters, until they have done it
// all.
TEST(Bots, UseAllThatPlayersHaveAndLeaveTheAuditClean) {
  // The vale's own commands succeed only in places that a bot may never happen upon.
  const ScratchDir vale;
  std::filesystem::copy(source_dir() / "worlds/vale", vale.path(),
                        std::filesystem::copy_options::recursive);
  vale.write("commands.yaml", read_file(vale.path() / "commands.yaml") + "\nwave: {}\n");
  vale.write("commands/wave.lua", "return function(player) player:reply('You wave.') end");
  const TestDatabase database;
  Served server({"--db", database.url()}, vale.path());
  server.when_ready();

  std::set<std::string> missing{"/created", "/kills", "/experience", "/handoffs", "/parties"};
  for (const char* deed : {"use_skill", "take_from_corpse", "take_from_pile", "equip", "perform"})
    missing.insert(std::string("/accepted/") + deed);
  for (const char* reason : {"use", "drop", "buy", "sell", "trade"})
    missing.insert(std::string("/items_moved/") + reason);
  for (const char* channel : {"say", "whisper", "party", "sector"})
    missing.insert(std::string("/heard/") + channel);

  for (int round = 0; round < 3 && !missing.empty(); ++round) {
    const Finished bots =
        run_yonder({"bots", "--game", server.game, "--count", "24", "--seconds", "40", "--json"});
    ASSERT_EQ(bots.status, 0) << bots.err;
    const json report = json::parse(bots.out);
    EXPECT_FALSE(report["refusals"].contains("malformed")) << report;
    std::erase_if(missing, [&](const std::string& key) {
      return report.value(json::json_pointer(key), 0) > 0;
    });
  }
  EXPECT_THAT(missing, testing::IsEmpty());
  EXPECT_EQ(server.ctl({"audit"})["violations"], json::array());
}

}  // namespace
}  // namespace yonder::test
