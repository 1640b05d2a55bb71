#include "sim/items/stacks.h"
#include "sim/state/sector_state.h"
#include "tests/sim/verbs/commanded.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

RecordId spawn_one(Commanded& stage, const std::string& kind, const Site& site) {
  const Act act = stage.give_near(SpawnOrder{.monster_kind = kind, .site = site});
  EXPECT_THAT(act, is_done());
  return spawned_id(act.id, 0);
}

TEST(Spawning, TheMonsterFightsAndGoesHomeToWhereItAppeared) {
  Commanded stage(Sketch{});
  const RecordId ada = stage.join("Ada", 50, 12);
  const RecordId wolf = spawn_one(stage, "wolf", on_field(57, 12));
  ASSERT_TRUE(stage.run_until([&] { return stage.body(ada)->health.points < 100; }, 15));
  stage.walk(ada, 20, 12);
  stage.run(15);
  EXPECT_FALSE(stage.body(ada)->in_combat);
  stage.restart();
  stage.walk(ada, 40, 12);
  EXPECT_TRUE(within(stage.body(wolf)->home, {57, 0, 12}, 0.1F));
}

TEST(Spawning, ItHasOneLifeAndThenOnlyARow) {
  Commanded stage(Sketch{});
  const RecordId boar = spawn_one(stage, "boar", on_field(100, 12));
  stage.kill(boar);
  EXPECT_THAT(stage.give(boar, ReviveOrder{}), is_refused("can live again"));
  stage.pass(2 * game_day);
  EXPECT_FALSE(stage.near().records.has(boar));
  EXPECT_FALSE(stage.stored<MonsterRecord>(boar).health.alive());
  EXPECT_THAT(stage.give(boar, KillOrder{}), is_refused("dead already"));
  EXPECT_THAT(stage.give(boar, ReviveOrder{}), is_refused("can live again"));
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Spawning, ItFightsInFarCellsToo) {
  Commanded stage(
      Sketch()
          .add_inn(0)
          .append("factions.yaml", "fiends: {enemies: [folk]}")
          .append("kinds.yaml", "fiend: {<<: *boar, faction: fiends, sight: 10, damage: 30}"));
  spawn_one(stage, "fiend", {.place = "bar"});
  stage.pass(2 * game_hour);
  ASSERT_EQ(stage.driver.ledger().size(), 1);
  EXPECT_EQ(stage.driver.ledger()[0].killer_name, "fiend");
  EXPECT_FALSE(stage.driver.ledger()[0].near);
}

TEST(Spawning, ManyAreScatteredOverGroundThatSuitsThemUpToALimit) {
  Commanded stage(Sketch().paint('~', {100, 0, 20, 24}));
  EXPECT_THAT(stage.give_near(SpawnOrder{.monster_kind = "boar", .site = on_field(110, 12)}),
              is_refused("no ground"));
  const SpawnOrder herd{.monster_kind = "boar", .count = 100, .site = on_field(97, 12, 8)};
  for (int times = 0; times < 10; ++times) ASSERT_THAT(stage.give_near(herd), is_done());
  EXPECT_THAT(stage.give_near(herd), is_refused("may have 1000"));
  const std::vector<MonsterRecord> boars = stage.all<MonsterRecord>();
  ASSERT_EQ(boars.size(), 1000);
  for (const MonsterRecord& boar : boars) {
    ASSERT_LE(boar.location.position.x, 100);
    ASSERT_TRUE(within(boar.location.position, {97, 0, 12}, 8));
  }
  EXPECT_NE(boars[0].location, boars[1].location);
}

TEST(Reviving, APlayerRisesWhereTheyFellLoggedInOrNot) {
  Commanded stage(Sketch{});
  const RecordId ada = stage.join("Ada", 60, 12);
  EXPECT_THAT(stage.give(ada, ReviveOrder{}), is_refused("alive"));
  stage.kill(ada);
  EXPECT_THAT(stage.give(ada, ReviveOrder{}), is_done());
  EXPECT_EQ(stage.mirror.at(ada).health, 100);
  stage.walk(ada, 62, 12);

  stage.kill(ada);
  stage.order(ada, command::Logout{});
  EXPECT_THAT(stage.give(ada, ReviveOrder{}), is_done());
  EXPECT_FALSE(stage.body(ada));
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).health.points, 100);
  EXPECT_NEAR(stage.location(ada).position.x, 62, 0.1);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Reviving, ASlotRespawnsAtOnceAndNotAgainAtItsTime) {
  Commanded stage(Sketch().add(spawn("dummy", {15, 12}, 1, "30s")));
  const RecordId ada = stage.join("Ada");
  const RecordId dummy = stage.monster();
  stage.kill(dummy);
  EXPECT_THAT(stage.give(dummy, ReviveOrder{}), is_done());
  const BodyHandle life = stage.body(dummy)->handle;
  EXPECT_EQ(stage.use(ada, "shoot", dummy), Refusal::none);
  stage.run(40);
  EXPECT_EQ(stage.body(dummy)->handle, life);
}

TEST(Reviving, AGroupsCapHoldsAndAPersonStaysDead) {
  Commanded stage(Sketch()
                      .add_inn(0)
                      .add(spawn("boar", {100, 4, 8, 8}, 3, "1h"))
                      .append("spawns.yaml", "boar: {group: game, cap: 1}"));
  const auto living = [&] {
    std::vector<RecordId> ids;
    for (const MonsterRecord& boar : stage.all<MonsterRecord>())
      if (boar.health.alive()) ids.push_back(boar.id);
    return ids;
  };
  const RecordId first = living().at(0);
  const RecordId other = stage.monster(0) == first ? stage.monster(1) : stage.monster(0);
  EXPECT_THAT(stage.give(other, ReviveOrder{}), is_refused("has 1 alive"));
  stage.kill(first);
  EXPECT_THAT(stage.give(first, ReviveOrder{}), is_done());
  stage.pass(4 * game_day);
  EXPECT_THAT(living(), ElementsAre(first));

  stage.kill(stage.person("Ann"));
  EXPECT_THAT(stage.give(stage.person("Ann"), ReviveOrder{}), is_refused("can live again"));
}

TEST(Teleporting, APlayerGoesToAnySectorLoggedInOrNot) {
  Commanded stage(Sketch().add_inn(0));
  const RecordId ada = stage.join("Ada");
  EXPECT_THAT(stage.give(ada, TeleportOrder{.site = on_field(200, 5)}), is_done());
  EXPECT_TRUE(within(stage.mirror.at(ada).position, {200, 0, 5}, 0.01F));
  EXPECT_THAT(stage.give(ada, TeleportOrder{.site = {.place = "camp"}}), is_done());
  EXPECT_EQ(stage.driver.owner_of(ada), stage.sector("beyond"));
  EXPECT_EQ(std::get<receipt::Crossed>(stage.receipts.back().receipt.event).map, "beyond");
  EXPECT_EQ(stage.order(ada, command::Logout{}), Refusal::none);

  EXPECT_THAT(stage.give(ada, TeleportOrder{.site = {.place = "bar"}}), is_done());
  EXPECT_FALSE(stage.body(ada));
  stage.join("Ada");
  EXPECT_EQ(stage.map_of(ada), "hut");
}

TEST(Teleporting, APersonWalksBackToTheirScheduleFromThere) {
  Commanded stage(Sketch().add_inn(0));
  const RecordId ann = stage.person("Ann");
  EXPECT_THAT(stage.give(ann, TeleportOrder{.site = {.place = "camp"}}), is_done());
  EXPECT_EQ(stage.map_of(ann), "beyond");
  stage.run(90);
  EXPECT_EQ(stage.map_of(ann), "hut");

  stage.pass(18 * game_hour);
  EXPECT_THAT(stage.give(ann, TeleportOrder{.site = on_field(230, 5)}), is_done());
  stage.restart();
  EXPECT_GT(stage.location(ann).position.x, 225);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Teleporting, NotTheDeadNorMonstersNorIntoRock) {
  Commanded stage(Sketch().paint('#', {100, 0, 20, 20}).add(spawn("boar", {200, 4})));
  const RecordId ada = stage.join("Ada");
  EXPECT_THAT(stage.give(ada, TeleportOrder{.site = on_field(110, 8)}), is_refused("no ground"));
  EXPECT_THAT(stage.give(stage.monster(), TeleportOrder{.site = on_field(9, 8)}),
              is_refused("only"));
  stage.kill(ada);
  EXPECT_THAT(stage.give(ada, TeleportOrder{.site = on_field(9, 8)}), is_refused("dead"));
  EXPECT_EQ(stage.location(ada), stage.world->players.start);
}

TEST(Kicking, EndsALoginInTheWorldOrInTheQueueAndSaysWhy) {
  Sketch sketch;
  std::string& rules = sketch.files["world.yaml"];
  rules.insert(rules.find("respawn_after"), "cap: 1, ");
  Commanded stage(sketch);
  const RecordId ada = stage.join("Ada");
  const RecordId bo = stage.join("Bo");
  EXPECT_THAT(stage.give(bo, KickOrder{.reason = "bot", .banned = true}), is_done());
  EXPECT_THAT(stage.give(ada, KickOrder{.reason = "rude"}), is_done());
  ASSERT_EQ(stage.gone.size(), 2);
  EXPECT_EQ(stage.gone[0].expulsion, Expulsion::banned);
  EXPECT_EQ(stage.gone[1].expulsion, Expulsion::kicked);
  EXPECT_EQ(stage.gone[1].reason, "rude");
  EXPECT_FALSE(stage.stored<PlayerRecord>(bo).logged_in());
  EXPECT_EQ(stage.order(ada, command::Stop{}), Refusal::not_here);
  EXPECT_THAT(stage.give(ada, KickOrder{}), is_refused("not logged in"));
}

TEST(Muting, HoldsThroughAGateAndARestartUntilItsEnd) {
  Commanded stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  const command::Chat hello{.text = "hello"};
  stage.give(ada, MuteOrder{.real_ms = 20'000, .reason = "spam"});
  stage.cross(ada, "field#2");
  stage.restart();
  EXPECT_EQ(stage.order(ada, hello), Refusal::muted);
  EXPECT_THAT(stage.refusals.back().detail, HasSubstr("s more: spam"));
  stage.run(20);
  EXPECT_EQ(stage.order(ada, hello), Refusal::none);
  stage.give(ada, MuteOrder{.real_ms = 20'000});
  stage.give(ada, MuteOrder{});
  EXPECT_EQ(stage.order(ada, hello), Refusal::none);
}

struct Granting : testing::Test {
  static Sketch with_items() {
    Sketch sketch;
    std::string& kinds = sketch.files["kinds.yaml"];
    kinds.insert(kinds.find("health"), "carries: {coin: 10}, ");
    return sketch.append("items.yaml", "coin: {currency: true}\nrock: {stack: 1}");
  }
  Act grant(std::vector<Stack> stacks) {
    return stage.give(ada, GrantOrder{.stacks = std::move(stacks), .source = "grant:shop"});
  }
  std::int64_t held(const std::string& item) const {
    return items::count_of(stage.stored<PlayerRecord>(ada).belongings.items, item);
  }

  Commanded stage{with_items()};
  RecordId ada = player_id("Ada");
};

TEST_F(Granting, BeforeAFirstLoginTakesNothingFromTheKitAndLeavesAReceipt) {
  stage.driver.admit(new_player(*stage.world, "Ada"));
  EXPECT_THAT(grant({{"coin", 100}}), is_done());
  stage.receipts.clear();
  stage.join("Ada");
  EXPECT_EQ(held("coin"), 110);
  EXPECT_EQ(std::get<receipt::ItemsMoved>(stage.receipts.back().receipt.event).reason,
            "grant:shop");
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Granting, OverfillsABagAndIsAllOrNothing) {
  stage.join("Ada");
  EXPECT_THAT(grant({{"rock", 500}}), is_done());
  EXPECT_THAT(grant({{"rock", 1}, {"coin", max_item_count}}), is_refused("more 'coin'"));
  EXPECT_THAT(grant({{"rock", 1}, {"ruby", 1}}), is_refused("no item 'ruby'"));
  EXPECT_EQ(held("rock"), 500);
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST_F(Granting, FollowsAPlayerThroughAGate) {
  stage.join("Ada", 2.5F, 20.5F);
  stage.post(ada, TeleportOrder{.site = {.map = "beyond", .position = {9, 0, 9}}});
  EXPECT_THAT(grant({{"rock", 1}}), is_done());
  EXPECT_EQ(stage.map_of(ada), "beyond");
  EXPECT_EQ(held("rock"), 1);
}

TEST(Announcing, NeedsNoNearCell) {
  Commanded stage(Sketch{});
  stage.give_near(AnnounceOrder{.text = "Back at noon"});
  EXPECT_THAT(stage.announced, ElementsAre("Back at noon"));
}

TEST(Pinning, KeepsCellsNearUntilItEndsOrIsFreed) {
  Commanded stage(Sketch().add(spawn("boar", {100, 4})).add(spawn("boar", {200, 4})));
  EXPECT_EQ(stage.give_near(PinOrder{.site = on_field(100, 4), .real_ms = 60'000}).count, 1);
  EXPECT_EQ(stage.give_near(PinOrder{.site = on_field(200, 16, 9), .real_ms = 600'000}).count, 6);
  stage.run(55);
  EXPECT_TRUE(stage.body(stage.monster(0)));
  stage.run(45);
  EXPECT_FALSE(stage.body(stage.monster(0)));
  EXPECT_TRUE(stage.body(stage.monster(1)));
  EXPECT_EQ(stage.give_near(PinOrder{.site = on_field(100, 4, 500)}).count, 6);
  stage.run(45);
  EXPECT_THAT(stage.near().near_cells, IsEmpty());
}

TEST(Pinning, ASectorHasALimit) {
  Sketch sketch;
  std::string& rules = sketch.files["world.yaml"];
  rules.replace(rules.find("cell: 16"), 8, "cell: 4");
  Commanded stage(sketch);
  const auto pin = [&](float x) {
    return stage.give_near(PinOrder{.site = on_field(x, 12, 59), .real_ms = 1000});
  };
  EXPECT_THAT(pin(60), is_done());
  const std::size_t pinned = stage.near().pinned.size();
  EXPECT_THAT(pin(180), is_refused("256"));
  EXPECT_EQ(stage.near().pinned.size(), pinned);
}

TEST(Flags, OneThatIsSetReachesEverySectorAndCanBeReset) {
  Commanded stage(Sketch().append("graphs/idler.yaml", "flags: {alarm: false}\nroot: {wait: 1s}"));
  const auto beyond = [&] {
    return stage.driver.sector(stage.sector("beyond")).state().flags.at(0);
  };
  EXPECT_THAT(stage.give_near(FlagOrder{.flag = "alarm", .value = "loud"}), is_refused("'loud'"));
  EXPECT_THAT(stage.give_near(FlagOrder{.flag = "alarm", .value = "true"}), is_done());
  stage.run(2);
  EXPECT_EQ(beyond(), 1);
  stage.give_near(FlagOrder{.flag = "alarm"});
  stage.run(2);
  EXPECT_EQ(beyond(), 0);
}

TEST(ChangedLimits, HoldAtOnceAndAcrossARestartUntilTheyAreReset) {
  Sketch sketch;
  sketch.append("kinds.yaml", "clerk: {<<: *villager, scenarios: [greet]}")
      .append("scenarios.yaml", "greet: {limit: {every: 1h}}")
      .append("scenarios/greet.lua",
              "return {started = function(self) self:subscribe('entered', 'sector', function() "
              "self:take_turn() end) end}")
      .add(spawn("clerk", {12, 10, 4, 4}, 5));
  Commanded stage(sketch);
  stage.join("Ada");
  const auto turns_for = [&](const std::string& name) {
    const auto turns = [&] {
      std::int64_t sum = 0;
      for (const ScenarioRecord& record : stage.all<ScenarioRecord>())
        for (const Occurrences& count : record.counts)
          sum += count.what == "turn" ? count.count : 0;
      return sum;
    };
    stage.run(5);
    const std::int64_t before = turns();
    stage.join(name);
    stage.run(0.3);
    return turns() - before;
  };
  turns_for("Bo");
  EXPECT_EQ(turns_for("Cy"), 0);
  stage.give_near(LimitOrder{.scenario = "greet", .limits = {.every_ms = game_minute.ms}});
  stage.give_near(LimitOrder{.scenario = "greet", .limits = {.burst = 3}});
  stage.restart();
  EXPECT_EQ(turns_for("Di"), 3);
  stage.give_near(LimitOrder{.scenario = "greet", .reset = true});
  EXPECT_EQ(turns_for("Ed"), 1);
  EXPECT_EQ(turns_for("Flo"), 0);
}

}  // namespace
}  // namespace yonder::test
