#include <gtest/gtest.h>

#include <algorithm>

#include "sim/space/polygon.h"
#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

// A monster turns at its brain's next turn, by when it may have run this much farther.
constexpr float turning_m = 1.5F;

// Ada pulls the monster from 10 m off and runs along x. Gives the farthest x that it reaches.
float turning_point(Sketch sketch, float way, bool keeps_shooting = false) {
  Arena stage(sketch.add(spawn("it", {100, 12, 0, 0})));
  const RecordId ada = stage.join("Ada", 100 + 10 * way, 12);
  const RecordId it = stage.monster();
  stage.join("Onlooker", 100, 20);
  stage.cast(ada, "dart", it);
  float farthest = stage.x_of(it) * way;
  for (int tick = 0; tick < 600 && !stage.evades(it); ++tick) {
    if (keeps_shooting && tick % 40 == 0)
      stage.send(ada, command::UseSkill{stage.world->skills.find("dart"), it});
    else
      stage.send(ada, command::Steer{{way, 0, 0}});
    stage.run(tick_seconds);
    farthest = std::max(farthest, stage.x_of(it) * way);
  }
  EXPECT_TRUE(stage.run_until([&] { return stage.is_home_and_whole(it); }, 20));
  return farthest * way;
}

Sketch leashed(const std::string& keys) {
  return arena("it: {<<: *beast, run_speed: 5, " + keys + "}");
}

TEST(Leash, IsARadiusOfThirtyMetresByDefault) {
  EXPECT_NEAR(turning_point(leashed(""), 1), 130.5, turning_m);
}

TEST(Leash, MayBeAPolygonMeasuredFromHome) {
  const Sketch sketch =
      leashed("chase_for: 0s, leash: {polygon: [[-5, -9], [20, -9], [20, 9], [-5, 9]]}");
  EXPECT_NEAR(turning_point(sketch, 1), 120.5, turning_m);
  EXPECT_NEAR(turning_point(sketch, -1), 95.5, turning_m);
}

TEST(Leash, MayBeAPlaceAndASpawnsPlaceComesBeforeItsKinds) {
  Sketch sketch = leashed("chase_for: 0s, leash: {place: den}");
  sketch.add(place("den", {90, 0, 55, 24})).add(place("pen", {95, 0, 12, 24}));
  EXPECT_NEAR(turning_point(sketch, 1), 145.5, turning_m);
  EXPECT_NEAR(turning_point(sketch, -1), 89.5, turning_m);
  EXPECT_NEAR(turning_point(sketch.append("spawns.yaml", "it: {leash: pen}"), 1), 107.5, turning_m);
}

TEST(Leash, AnAttackExtendsTheChaseForFiveSeconds) {
  EXPECT_NEAR(turning_point(leashed("leash: 10"), 1), 125.5, turning_m);
}

TEST(Leash, NoRunOfAttacksTakesAMonsterPastItsHardLimit) {
  const float farthest = turning_point(leashed("leash: 10"), 1, true);
  EXPECT_NEAR(farthest, 140.5, 1);
}

TEST(Leash, APatrolsRunsFromWhereItEngaged) {
  Sketch sketch = leashed("leash: 8, chase_for: 0s, walk_speed: 4").add(spawn("it", {20, 12}));
  sketch.add(place("west", {20, 12})).add(place("east", {200, 12}));
  Arena stage(sketch.append("spawns.yaml", "it: {patrol: {along: [west, east]}}"));
  const RecordId ada = stage.join("Ada", 110, 12);
  const RecordId it = stage.monster();
  ASSERT_TRUE(stage.run_until([&] { return stage.x_of(it) > 96; }, 30));
  stage.cast(ada, "dart", it);
  ASSERT_TRUE(stage.starts_evading(it, 3));
  EXPECT_NEAR(stage.x_of(it), 105, turning_m);
  ASSERT_TRUE(stage.run_until([&] { return !stage.evades(it); }, 3));
  EXPECT_NEAR(stage.x_of(it), 96, 1);
}

TEST(Leash, AMonsterIgnoresAnEnemyThatItWouldHaveToGiveUpOn) {
  Arena stage(arena("it: {<<: *brute, leash: 5}").add(spawn("it", {22, 12})));
  const RecordId ada = stage.join("Ada");
  EXPECT_FALSE(stage.starts_fighting(ada, 2));
  stage.walk(ada, 17, 12);
  EXPECT_TRUE(stage.starts_fighting(ada, 0.5));
}

TEST(Leash, AFightWithNoBlowsEndsAfterThirtySecondsEvenWithNoGraph) {
  Arena stage(arena("stone: {health: 100, healing: 0%}").add(spawn("stone", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster());
  stage.run(29.5);
  EXPECT_TRUE(stage.fights(ada));
  stage.run(1);
  EXPECT_FALSE(stage.fights(ada));
  EXPECT_TRUE(stage.is_home_and_whole(stage.monster()));
}

TEST(Bounds, AGraphThatNeverGivesUpIsStoppedAtTheHardLimit) {
  const float farthest = turning_point(leashed("graph: dogged, leash: 10, chase_beyond: 5"), 1);
  EXPECT_NEAR(farthest, 115.5, 1);
}

TEST(Bounds, NeitherFleeingNorFearNorAKnockBackPassesTheHardLimit) {
  for (const auto& [kind, skill] :
       {std::pair{"hero", "dart"}, {"hero", "shove"}, {"rogue", "scare"}}) {
    Sketch sketch = arena("it: {<<: *beast, graph: bolter, leash: 5, chase_beyond: 3}");
    sketch.files["graphs/bolter.yaml"] = "root: [choose_target, flee: 1000]";
    Arena stage(sketch.add(spawn("it", {20, 12})));
    const RecordId it = stage.monster();
    stage.use(stage.join_as(kind, "Ada", 10, 12), skill, it);
    const Body& body = *stage.body(it);
    EXPECT_FALSE(stage.run_until([&] { return !within(body.location.position, body.home, 8); }, 6));
    EXPECT_TRUE(stage.is_home_and_whole(it)) << skill;
  }
}

TEST(Bounds, AWaterMonsterStaysInTheWater) {
  Sketch sketch = arena("eel: {<<: *brute, areas: [water]}").paint('~', {15, 0, 20, 24});
  Arena stage(sketch.add(spawn("eel", {25, 12})));
  const RecordId ada = stage.join("Ada");
  EXPECT_FALSE(stage.starts_fighting(ada, 1));
  stage.cast(ada, "dart", stage.monster());
  EXPECT_FALSE(stage.run_until([&] { return stage.x_of(stage.monster()) < 15; }, 4));
  EXPECT_LT(stage.x_of(stage.monster()), 16);
}

TEST(Bounds, AKindThatNamesNoAreasEntersSafeGroundOnlyIfPlayersOrPeopleUseIt) {
  const auto world = Sketch().add_inn(1).load();
  for (const auto& [kind, may] :
       {std::pair{"hero", true}, {"villager", true}, {"drifter", true}, {"dummy", false}})
    EXPECT_EQ(world->kinds[world->kinds.find(kind)].areas.allows(AreaKind::safe), may) << kind;
}

TEST(Bounds, AnArcherDoesNotBesiegeSafeGround) {
  Sketch sketch = arena("archer: {<<: *brute, skills: [shoot]}").paint('s', {0, 0, 15, 24});
  Arena stage(sketch.add(spawn("archer", {22, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster());
  EXPECT_TRUE(stage.run_until([&] { return !stage.fights(ada); }, 5.6));
  EXPECT_FALSE(stage.starts_fighting(ada, 5));
}

TEST(Polygons, MeasureFromTheNearestSideEvenInANotch) {
  const std::vector<Vec3> notched{{0, 0, 0}, {10, 0, 0}, {10, 0, 10}, {6, 0, 10},
                                  {6, 0, 2}, {4, 0, 2},  {4, 0, 10},  {0, 0, 10}};
  EXPECT_EQ(metres_outside(notched, {2, 7, 8}), 0);
  EXPECT_EQ(metres_outside(notched, {5, 0, 8}), 1);
  EXPECT_EQ(metres_outside(notched, {13, 0, 14}), 5);
}

}  // namespace
}  // namespace yonder::test
