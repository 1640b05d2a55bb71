// Each of these is a fault that other servers have shipped.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

constexpr const char* quitter = "quitter: &quitter {<<: *beast, leash: 10, chase_for: 0s}\n";

// Ada draws the monster at x = 20 out along the field, until it gives up.
RecordId draw_out(Arena& stage, RecordId monster) {
  const RecordId ada = stage.join("Ada", 36, 12);
  stage.cast(ada, "dart", monster);
  EXPECT_TRUE(stage.starts_evading(monster, 30));
  return ada;
}

TEST(Faults, AMonsterHitAsItStartsToEvadeTakesNoThreatGoesHomeAndResets) {
  // One arrow or another lands on each tick around the one at which it turns.
  for (int delay = 0; delay < 30; ++delay) {
    Arena stage(arena(std::string(quitter) + "it: {<<: *quitter, leash: 5, chase_beyond: 4}")
                    .add(spawn("it", {20, 12})));
    const RecordId it = stage.monster();
    const RecordId bea = stage.join("Bea", 25, 16);
    stage.cast(stage.join("Ada", 36, 12), "venom", it);
    stage.run(delay * static_cast<double>(tick_seconds));
    stage.use(bea, "arrow", it);
    ASSERT_TRUE(stage.starts_evading(it, 3)) << delay;
    const float health = stage.body(it)->health.points;
    while (stage.evades(it)) {
      ASSERT_EQ(stage.body(it)->health.points, health) << delay;
      ASSERT_FALSE(stage.fights(it) || stage.fights(bea)) << delay;
      stage.run(tick_seconds);
    }
    ASSERT_TRUE(stage.is_home_and_whole(it)) << delay;
  }
}

TEST(Faults, NoStunOrKnockBackHoldsUpTheWalkHome) {
  Arena stage(arena(quitter).add(spawn("quitter", {20, 12})));
  const RecordId it = stage.monster();
  const RecordId ada = draw_out(stage, it);
  EXPECT_EQ(stage.use(ada, "daze", it), Refusal::invalid_target);
  EXPECT_EQ(stage.use(ada, "shove", it), Refusal::invalid_target);
  EXPECT_TRUE(stage.run_until([&] { return stage.is_home_and_whole(it); }, 2.5));
}

TEST(Faults, AMonsterThatIsStunnedWhenItsFightEndsStillGetsHome) {
  Arena stage(arena().add(spawn("beast", {20, 12})));
  const RecordId it = stage.monster();
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", it);
  stage.run(1);
  stage.cast(ada, "daze", it);
  stage.kill(ada);
  EXPECT_TRUE(stage.run_until([&] { return stage.is_home_and_whole(it); }, 2));
}

TEST(Faults, AnEvadeWhoseWayIsBlockedOrTooLongStillEndsAtHomeInTime) {
  Sketch sketch =
      arena(std::string(quitter) + "snail: {<<: *quitter, run_speed: 1, evade_for: 2s}");
  Arena slow(sketch.add(spawn("snail", {20, 12})));
  draw_out(slow, slow.monster());
  slow.run(1.9);
  EXPECT_TRUE(slow.evades(slow.monster()));
  slow.run(0.1);
  EXPECT_TRUE(slow.is_home_and_whole(slow.monster()));

  // It comes out round the bend of its leash, and the straight way back is out of bounds.
  sketch = arena(
      "it: {<<: *beast, chase_for: 0s, chase_beyond: 0, graph: dogged,\n"
      "  leash: {polygon: [[-3, -2], [3, -2], [3, 8], [9, 8], [9, -2], [15, -2],"
      " [15, 14], [-3, 14]]}}");
  Arena blocked(sketch.add(spawn("it", {20, 8})));
  const RecordId it = blocked.monster();
  const RecordId ada = blocked.join("Ada", 21, 19);
  blocked.cast(ada, "dart", it);
  for (const auto& [x, z] : {std::pair{21.0F, 20.0F}, {32.0F, 20.0F}, {32.0F, 8.0F}}) {
    blocked.run(2.5);
    blocked.walk(ada, x, z);
  }
  blocked.run(1);
  ASSERT_GT(blocked.x_of(it), 30);
  blocked.kill(ada);
  EXPECT_TRUE(blocked.run_until([&] { return blocked.is_home_and_whole(it); }, 1.2));
}

TEST(Faults, APlayerLeavesCombatWhenTheOnlyMonsterEvadesOrDies) {
  Arena stage(arena(quitter).add(spawn("quitter", {20, 12})));
  const RecordId it = stage.monster();
  const RecordId ada = draw_out(stage, it);
  EXPECT_FALSE(stage.fights(ada));
  stage.run(3);
  stage.cast(ada, "dart", it);
  EXPECT_TRUE(stage.fights(ada));
  stage.kill(it);
  EXPECT_FALSE(stage.fights(ada));
}

TEST(Faults, APlayerLeavesCombatWhenTheOnlyMonsterDespawns) {
  Arena stage(arena().add(spawn("post", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster());
  EXPECT_TRUE(stage.fights(ada));
  stage.driver.pin({cell_at(stage.world->atlas, stage.location(stage.monster())), Pin::As::far});
  stage.run(tick_seconds);
  EXPECT_EQ(stage.body(stage.monster()), nullptr);
  EXPECT_FALSE(stage.fights(ada));
}

TEST(Faults, APlayerLeavesCombatWhenTheOnlyFoeLeavesTheMap) {
  Sketch sketch = arena(
      "villager: {health: 100, walk_speed: 2, graph: stoic}\n"
      "drifter: {health: 100, graph: stoic}");
  sketch.files["graphs/stoic.yaml"] = "root: follow_schedule";
  sketch.add_inn(0).add(place("lane", {8, 4, 2, 2}));
  sketch.files["schedules.csv"] =
      "role,from,place,activity\ninnkeeper,00:00,lane,serve\ninnkeeper,08:02,bar,sleep";
  Arena stage(sketch);
  const RecordId ada = stage.join("Ada");
  const RecordId ann = stage.person("Ann");
  ASSERT_TRUE(stage.run_until([&] { return stage.body(ann) != nullptr; }, 1));
  stage.cast(ada, "dart", ann);
  EXPECT_TRUE(stage.fights(ada));
  ASSERT_TRUE(stage.run_until([&] { return stage.map_of(ann) == "hut"; }, 9));
  EXPECT_FALSE(stage.fights(ada));
}

TEST(Faults, ShootingFromWaterOrALedgeGivesNoFreeKill) {
  // A swimmer in a lake, and someone on dry ground that is cut off from the monster's.
  for (const auto& [kind, water] :
       {std::pair{"swimmer", Rectangle{11, 0, 9, 24}}, {"hero", Rectangle{18, 0, 2, 24}}}) {
    Sketch sketch = arena("swimmer: {<<: *hero, areas: [ground, water]}");
    sketch.paint('~', water);
    Arena stage(sketch.add(spawn("beast", {25, 12})));
    const RecordId ada = stage.join_as(kind, "Ada", 12, 12);
    const RecordId it = stage.monster();
    stage.cast(ada, "dart", it, 50);
    EXPECT_TRUE(stage.fights(it));
    EXPECT_TRUE(stage.starts_evading(it, 0.5)) << kind;
    EXPECT_TRUE(stage.run_until([&] { return stage.is_home_and_whole(it); }, 2));
  }
}

TEST(Faults, TwoShootersCannotKeepAMonsterWaitingByTakingTurns) {
  Arena stage(arena().paint('~', {18, 0, 2, 24}).add(spawn("beast", {25, 12})));
  const RecordId ada = stage.join("Ada", 12, 10);
  const RecordId bea = stage.join("Bea", 12, 14);
  for (const RecordId shooter : {ada, bea, ada, bea}) {
    stage.cast(shooter, "taunt", stage.monster());
    EXPECT_EQ(stage.target_of(stage.monster()), shooter);
    stage.run(0.9);
  }
  EXPECT_TRUE(stage.starts_evading(stage.monster(), 0.7));
}

// Safe ground, and dry ground that is cut off. Either way, all that lies west of x = 15.
std::vector<Sketch> refuges(const std::string& kinds = "") {
  return {arena(kinds).paint('s', {0, 0, 15, 24}), arena(kinds).paint('~', {13, 0, 2, 24})};
}

TEST(Faults, SomebodyOutOfReachCannotResetAnothersFight) {
  for (Sketch& sketch : refuges()) {
    Arena stage(sketch.add(spawn("beast", {22, 12})));
    const RecordId it = stage.monster();
    const RecordId ada = stage.join("Ada", 23, 12);
    const RecordId bea = stage.join("Bea", 8, 12);
    stage.cast(ada, "dart", it);
    stage.cast(bea, "slam", it, 3);
    stage.run(1);
    // Neither pacing about nor taunting draws it away, even for a tick.
    for (int second = 0; second < 12; ++second) {
      stage.cast(bea, "taunt", it);
      stage.order(bea, command::Steer{{0, 0, second % 2 == 0 ? 1.0F : -1.0F}});
      ASSERT_FALSE(stage.run_until([&] { return stage.id_of(stage.body(it)->target) != ada; }, 1));
    }
    EXPECT_GT(stage.strikes_by(it), 10);
    stage.kill(ada);
    EXPECT_FALSE(stage.starts_evading(it, 4.5));
    EXPECT_TRUE(stage.starts_evading(it, 1.5));
  }
}

TEST(Faults, SomebodyWhoComesBackWithinReachIsTheTargetAgain) {
  Arena stage(refuges().front().add(spawn("beast", {22, 12})));
  const RecordId it = stage.monster();
  const RecordId ada = stage.join("Ada", 23, 12);
  const RecordId bea = stage.join("Bea", 8, 12);
  stage.cast(ada, "dart", it);
  stage.cast(bea, "slam", it);
  stage.run(1);
  EXPECT_EQ(stage.target_of(it), ada);
  stage.walk(bea, 16, 4);
  stage.run(1);
  EXPECT_EQ(stage.target_of(it), bea);
}

TEST(Faults, AnArcherKeepsATargetThatItCanShootButNotWalkTo) {
  for (Sketch& sketch : refuges("archer: {<<: *beast, skills: [shoot]}")) {
    Arena stage(sketch.add(spawn("archer", {22, 12})));
    const RecordId it = stage.monster();
    const RecordId bea = stage.join("Bea", 8, 12);
    stage.cast(stage.join("Ada", 23, 12), "dart", it);
    stage.cast(bea, "slam", it);
    EXPECT_FALSE(stage.starts_evading(it, 12));
    EXPECT_EQ(stage.target_of(it), bea);
  }
}

TEST(Faults, AChaseBySelectorPassesOverThoseOutOfReach) {
  Sketch sketch = refuges("it: {<<: *beast, graph: picky}").back();
  sketch.files["graphs/picky.yaml"] =
      "extends: still\noverrides: {fight: {attack: {target: farthest}}}";
  Arena stage(sketch.add(spawn("it", {22, 12})));
  const RecordId it = stage.monster();
  stage.cast(stage.join("Ada", 23, 12), "dart", it);
  stage.cast(stage.join("Bea", 8, 12), "dart", it);
  EXPECT_FALSE(stage.starts_evading(it, 10));
  EXPECT_GT(stage.strikes_by(it), 7);
}

TEST(Faults, ACastersOwnSpellsDoNotStretchItsLeash) {
  Arena stage(arena("mage: {<<: *beast, leash: 5, skills: [shoot]}").add(spawn("mage", {20, 12})));
  const RecordId ada = stage.join("Ada", 36, 12);
  const RecordId mage = stage.monster();
  stage.cast(ada, "venom", mage);
  stage.order(ada, command::Steer{{1, 0, 0}});
  EXPECT_TRUE(stage.starts_evading(mage, 5.3));
  EXPECT_GT(stage.strikes_by(mage), 2);
}

TEST(Faults, APackBehindAWallDoesNotJoin) {
  Sketch sketch = arena().paint('#', {22, 4, 1, 16});
  Arena stage(sketch.add(spawn("beast", {20, 12}, 2)).add(spawn("beast", {24, 12})));
  stage.cast(stage.join("Ada"), "dart", stage.monster(0));
  EXPECT_FALSE(stage.starts_fighting(stage.monster(2), 6));
  EXPECT_TRUE(stage.fights(stage.monster(1)));
}

TEST(Faults, HelpersCallNoFurtherHelpers) {
  Sketch sketch = arena();
  for (const double x : {20, 27, 34, 41}) sketch.add(spawn("beast", {x, 12}));
  Arena stage(sketch);
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster(0));
  ASSERT_TRUE(stage.starts_fighting(stage.monster(1), 3));
  stage.cast(ada, "dart", stage.monster(1));
  EXPECT_FALSE(stage.starts_fighting(stage.monster(2), 10));
}

TEST(Faults, AllOfALinkedPackJoinsAndAllOfItEvadesTogether) {
  Sketch sketch = arena(std::string(quitter) + "laggard: {<<: *beast, run_speed: 1}");
  sketch.append("spawns.yaml", "pack: {kind: [quitter, laggard, laggard], linked: true}");
  Arena stage(sketch.add(spawn("pack", {20, 2, 1, 20}, 3)));
  const RecordId ada = stage.join("Ada", 35, 12);
  stage.use(ada, "dart", stage.monster(1));
  for (int member = 0; member < 3; ++member) EXPECT_TRUE(stage.fights(stage.monster(member)));
  stage.order(ada, command::Steer{{1, 0, 0}});
  ASSERT_TRUE(stage.starts_evading(stage.monster(0), 5));
  for (int member = 0; member < 3; ++member) EXPECT_TRUE(stage.evades(stage.monster(member)));
  EXPECT_FALSE(stage.fights(ada));
}

}  // namespace
}  // namespace yonder::test
