// A shard takes up new content.

#include <gmock/gmock.h>

#include "tests/server/shard/stewards.h"

namespace yonder::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST_F(Stewards, AFightGoesOnThroughAReload) {
  Node& node = serve(with_post());
  join(node);
  fight(node, 1s);
  const Tick before = tick_of(node);

  EXPECT_EQ(reload(node, with_post().append("skills.yaml", "kick:")), "");
  EXPECT_TRUE(node.runs_everything());
  EXPECT_EQ(row("near").generation, 2);
  EXPECT_GT(tick_of(node), before);
  visit(node, [](Visit& it) {
    EXPECT_TRUE(it.sector().state().now.world.skills.find("kick"));
    EXPECT_TRUE(it.sector().census().player_is_fighting);
  });
}

TEST_F(Stewards, ContentThatTheRegistryRefusesDisturbsNoSector) {
  Node& node = serve(Sketch{});
  const std::int64_t before = epochs();
  Sketch regrouped;
  std::string& settings = regrouped.files["world.yaml"];
  settings.replace(settings.find("[field, hut]"), 12, "[field]");
  EXPECT_THAT(reload(node, regrouped), HasSubstr("map 'hut' is in sector 'hut' here"));
  runtime.advance(2s);
  EXPECT_EQ(epochs(), before);
  EXPECT_TRUE(node.runs_everything());
}

TEST_F(Stewards, AReloadBringsSectorsAndTakesThemAway) {
  Node& node = serve(Sketch{});
  EXPECT_EQ(reload(node, with_more_sectors(2)), "");
  until([&] { return node.runs("more0") && node.runs("more1"); });
  EXPECT_EQ(reload(node, Sketch{}), "");
  EXPECT_TRUE(node.runs_everything());
  EXPECT_EQ(row("near").generation, 3);
}

TEST_F(Stewards, AReloadWaitsForTheDatabaseAndLosesNothing) {
  Node& node = serve(with_post());
  join(node);
  fight(node, 1s);
  node.store.away = true;
  std::optional<std::string> outcome;
  node.adopt(with_post().append("skills.yaml", "kick:"), outcome);
  fight(node, 2s);
  EXPECT_FALSE(outcome);
  EXPECT_TRUE(node.runs("near"));
  node.store.away = false;
  until([&] { return outcome.has_value(); });
  visit(node, [](Visit& it) { EXPECT_TRUE(it.sector().census().player_is_fighting); });
}

TEST_F(Stewards, AShardThatStopsInTheMiddleOfAReloadCommitsAndLeaves) {
  Node& node = serve(Sketch{});
  join(node);
  std::optional<std::string> outcome;
  node.adopt(with_post(), outcome);
  stop(node);
  EXPECT_TRUE(node.shard.lost_nothing());
  EXPECT_EQ(row("near").owner, 0);
}

TEST_F(Stewards, AHoldOutlastsAReloadButNotAStop) {
  Node& node = serve(Sketch{});
  join(node);
  hold(node, 1000s);
  EXPECT_EQ(reload(node, with_post()), "");
  const Tick held_at = tick_of(node);
  runtime.advance(2s);
  EXPECT_EQ(tick_of(node), held_at);
  EXPECT_EQ(node.of["near"].condition, SectorCondition::paused);
  stop(node);
  EXPECT_TRUE(node.shard.lost_nothing());
}

}  // namespace
}  // namespace yonder::test
