#include <gtest/gtest.h>

#include "sim/senses/senses.h"
#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

// Whether a monster with those keys goes for a player of level 1 who stands that far off.
bool notices(const std::string& keys, float distance_m, const std::string& combat = "{}") {
  Sketch sketch = arena("it: {<<: *brute, leash: 100, " + keys + "}", combat);
  Arena stage(sketch.add(spawn("it", {60, 12, 0, 0})));
  // Somebody whom it ignores keeps its cell near.
  stage.join_as("raider", "Rex", 60, 14);
  return stage.starts_fighting(stage.join("Ada", 60 + distance_m, 12), 1);
}

TEST(Temper, AggroReachesTwentyMetresAndOneMoreForEachLevelUpToFortyFive) {
  for (const auto& [level, reach_m] : {std::pair{1, 20.0F}, {6, 25.0F}, {90, 45.0F}}) {
    const std::string keys = "level: " + std::to_string(level);
    EXPECT_TRUE(notices(keys, reach_m - 0.8F)) << level;
    EXPECT_FALSE(notices(keys, reach_m + 0.8F)) << level;
  }
}

TEST(Temper, AggroShrinksForStrongerEnemiesDownToFiveMetres) {
  EXPECT_EQ(senses::notice_m({}, -4), 16);
  EXPECT_EQ(senses::notice_m({}, -40), 5);
  EXPECT_EQ(senses::notice_m({.sight_m = 3}, -40), 3);
}

TEST(Temper, TheWorldSetsTheDefaultAndAKindOverridesIt) {
  EXPECT_FALSE(notices("", 10, "{sight: 8}"));
  EXPECT_TRUE(notices("sight: 12", 10, "{sight: 8}"));
  EXPECT_FALSE(notices("sight: 0, level: 30", 1));
}

TEST(Temper, APassiveMonsterOnlyFightsBack) {
  Arena stage(arena("it: {<<: *brute, temper: passive}").add(spawn("it", {14, 12})));
  const RecordId ada = stage.join("Ada");
  EXPECT_FALSE(stage.starts_fighting(ada, 5));
  stage.cast(ada, "dart", stage.monster());
  stage.run(2);
  EXPECT_GT(stage.strikes_by(stage.monster()), 0);
}

TEST(Temper, ATimidMonsterKeepsItsDistanceAndRunsWhenHit) {
  Arena stage(arena("it: {<<: *brute, temper: timid, sight: 8}").add(spawn("it", {14, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId it = stage.monster();
  EXPECT_FALSE(stage.starts_fighting(ada, 3));
  EXPECT_NEAR(stage.x_of(it), 19, 1.3);
  stage.cast(ada, "dart", it);
  stage.run(5);
  EXPECT_GT(stage.x_of(it), 34);
  EXPECT_FALSE(stage.fights(ada));
  EXPECT_EQ(stage.strikes_by(it), 0);
}

TEST(Temper, AMonsterNoticesNobodyForFiveSecondsAfterItRespawnsButFightsBack) {
  Arena stage(arena().add(spawn("brute", {14, 12}, 1, "1s")));
  const RecordId ada = stage.join("Ada");
  const RecordId brute = stage.monster();
  const auto respawn = [&] {
    stage.kill(brute);
    return stage.run_until([&] { return stage.body(brute) && stage.body(brute)->alive(); }, 2);
  };
  ASSERT_TRUE(respawn());
  EXPECT_FALSE(stage.starts_fighting(ada, 4.8));
  EXPECT_TRUE(stage.starts_fighting(ada, 0.5));
  ASSERT_TRUE(respawn());
  stage.cast(ada, "dart", brute);
  EXPECT_EQ(stage.target_of(brute), ada);
}

TEST(Temper, AMonsterTracksWhomItFightsFarBeyondItsSight) {
  Arena stage(arena("it: {<<: *post, sight: 5}\nblind: {<<: *post, tracking: 5}")
                  .add(spawn("it", {25, 12}))
                  .add(spawn("blind", {25, 14})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster(0));
  stage.cast(ada, "dart", stage.monster(1));
  stage.run(11);
  EXPECT_TRUE(stage.fights(stage.monster(0)));
  EXPECT_FALSE(stage.fights(stage.monster(1)));
}

TEST(Temper, NobodyNoticesAStealthedPlayer) {
  Arena stage(arena("it: {<<: *brute, sight: 8}").add(spawn("it", {22, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "hide", ada);
  stage.walk(ada, 18, 12);
  EXPECT_FALSE(stage.starts_fighting(ada, 1));
  EXPECT_TRUE(stage.starts_fighting(ada, 1));
}

TEST(Factions, MonstersFightEachOtherAndTheWinnerGoesHome) {
  Arena stage(arena("guard: {<<: *beast, faction: watch, damage: 400}\nrat: {<<: *brute, sight: 0}")
                  .add(spawn("guard", {20, 12}))
                  .add(spawn("rat", {32, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId guard = stage.monster(0);
  ASSERT_TRUE(stage.run_until([&] { return !stage.driver.ledger().empty(); }, 10));
  EXPECT_EQ(stage.driver.ledger()[0].killer, guard);
  EXPECT_GT(stage.strikes_by(stage.monster(1)), 0);
  EXPECT_FALSE(stage.fights(ada));
  EXPECT_TRUE(stage.run_until([&] { return stage.is_home_and_whole(guard); }, 5));
}

TEST(Factions, FriendsMayBeHealedAndNotHarmedAndTheNeutralTheOtherWayRound) {
  Arena stage(arena("cook: {<<: *post, faction: folk}")
                  .add(spawn("cook", {14, 12}))
                  .add(spawn("post", {15, 12})));
  const RecordId ada = stage.join("Ada");
  EXPECT_EQ(stage.use(ada, "dart", stage.monster(0)), Refusal::invalid_target);
  EXPECT_EQ(stage.use(ada, "mend", stage.monster(1)), Refusal::invalid_target);
  stage.cast(ada, "mend", stage.monster(0));
  stage.cast(ada, "bomb", stage.monster(1));
  EXPECT_EQ(stage.body(stage.monster(0))->health.points, 1000);
  EXPECT_EQ(stage.body(stage.monster(1))->health.points, 990);
}

// Whether Ada, at x = 10, may shoot a player of that kind at x = 20.
bool may_shoot(const std::string& kind, const std::string& combat, double safe_x = 100) {
  Sketch sketch = arena("", combat).paint('s', {safe_x, 0, 4, 24});
  Arena stage(sketch.add(place("ring", {5, 5, 20, 14})).add(place("corner", {18, 10, 4, 4})));
  const RecordId ada = stage.join("Ada");
  return stage.use(ada, "dart", stage.join_as(kind, "Bea", 20, 12)) == Refusal::none;
}

TEST(Pvp, ByDefaultOnlyEnemyFactionsFightAndNeverOnSafeGround) {
  EXPECT_TRUE(may_shoot("raider", "{}"));
  EXPECT_FALSE(may_shoot("hero", "{}"));
  EXPECT_FALSE(may_shoot("raider", "{}", 18));
  EXPECT_FALSE(may_shoot("raider", "{}", 8));
  EXPECT_FALSE(may_shoot("raider", "{pvp: open}", 18));
}

TEST(Pvp, TheSmallestPlaceComesBeforeSafeGroundTheMapAndTheWorld) {
  EXPECT_FALSE(may_shoot("raider", "{pvp: closed}"));
  EXPECT_TRUE(may_shoot("hero", "{pvp: closed, pvp_maps: {field: open}}"));
  EXPECT_TRUE(may_shoot("hero", "{pvp_maps: {field: closed}, pvp_places: {ring: open}}", 18));
  EXPECT_FALSE(may_shoot("hero", "{pvp_places: {ring: open, corner: closed}}"));
  EXPECT_FALSE(may_shoot("hero", "{pvp_places: {corner: open}}"));
}

TEST(Pvp, AnAreaSparesFriendsEvenWhereAllMayFight) {
  Arena stage(arena("", "{pvp: open}"));
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea", 19, 12);
  const RecordId rex = stage.join_as("raider", "Rex", 20, 12);
  stage.cast(ada, "bomb", rex);
  EXPECT_TRUE(stage.fights(rex));
  EXPECT_FALSE(stage.fights(bea));
}

TEST(Pvp, BothFightersAndAHealerAreInCombatForSixSecondsAfterTheLastBlow) {
  Arena stage(arena());
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea");
  const RecordId rex = stage.join_as("raider", "Rex", 20, 12);
  stage.cast(rex, "dart", ada);
  stage.run(3);
  EXPECT_FALSE(stage.fights(bea));
  stage.cast(bea, "mend", ada);
  stage.run(2.6);
  for (const RecordId player : {ada, bea, rex}) EXPECT_TRUE(stage.fights(player));
  stage.run(0.4);
  for (const RecordId player : {ada, bea, rex}) EXPECT_FALSE(stage.fights(player));
}

}  // namespace
}  // namespace yonder::test
