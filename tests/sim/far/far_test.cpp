#include <gtest/gtest.h>

#include "sim/far/agenda.h"
#include "sim/far/waking.h"
#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

GameTime at(int hour, int minute = 0) {
  return GameTime{} + hour * game_hour + minute * game_minute;
}

void run_to(Stage& stage, GameTime time) {
  stage.run(stage.world->calendar.real_seconds_in(time - stage.driver.time()));
}

// A carter who walks the field's length and back every four hours, in 100 seconds each way.
Sketch with_carter() {
  Sketch sketch;
  sketch.add(place("west", {20, 12})).add(place("east", {220, 12}));
  sketch.append("roles.yaml", "carter: {home: near}");
  sketch.append("people.csv", "name,kind,home,roles\nCarl,villager,west,carter");
  return sketch.append(
      "schedules.csv",
      "role,from,place,activity\ncarter,09:00,east,serve\ncarter,11:00,west,sleep");
}

TEST(Cells, WakeAroundAPlayerAndSleepAWhileAfterTheyLeave) {
  Stage stage(Sketch().add(spawn("dummy", {25, 12})).add(spawn("dummy", {200, 12})));
  EXPECT_TRUE(stage.mirror.empty());
  const RecordId ada = stage.join("Ada");
  EXPECT_TRUE(stage.body(stage.monster(0)));
  EXPECT_FALSE(stage.body(stage.monster(1)));

  stage.order(ada, command::Logout{});
  stage.run(9);
  EXPECT_TRUE(stage.body(stage.monster(0)));
  stage.run(2);
  EXPECT_TRUE(stage.mirror.empty());
  EXPECT_TRUE(stage.driver.sector(stage.driver.owner_of(ada)).near_cells().empty());
}

TEST(Cells, AreAwakeBeforeAnythingInThemCanBeSeen) {
  Sketch sketch;
  for (int x = 30; x < 230; x += 7) sketch.add(spawn("dummy", {static_cast<double>(x), 3}));
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  stage.order(ada, command::Steer{{1, 0, 0}});
  for (int step = 0; step < 80; ++step) {
    stage.run(0.5);
    for (const MonsterRecord& monster : stage.all<MonsterRecord>()) {
      const bool close = within(monster.location.position, stage.location(ada).position, 25);
      ASSERT_TRUE(!close || stage.body(monster.id));
    }
  }
}

TEST(Cells, PacingOnAnEdgeMakesNothingFlicker) {
  Stage stage(Sketch().add(spawn("dummy", {70, 12})));
  const RecordId ada = stage.join("Ada", 30, 12);
  ASSERT_FALSE(stage.body(stage.monster()));
  stage.walk(ada, 34, 12);
  const BodyHandle handle = stage.body(stage.monster())->handle;
  for (int pace = 0; pace < 20; ++pace) stage.walk(ada, pace % 2 == 0 ? 30 : 34, 12);
  EXPECT_EQ(stage.body(stage.monster())->handle, handle);
}

TEST(Cells, ACrowdWakesOverSeveralTicks) {
  Stage stage(Sketch().add(spawn("dummy", {10, 4, 10, 10}, 300)));
  stage.join("Ada");
  EXPECT_EQ(stage.mirror.size(), far::max_wakes_per_tick + 1);
  stage.run(0.1);
  EXPECT_EQ(stage.mirror.size(), 301);
}

TEST(FarLife, ATickWritesNoMoreRowsThanItsBudgetAndTheRestFollow) {
  const auto world = Sketch()
                         .add(spawn("dummy", {100, 4, 100, 10}, 700))
                         .add(spawn("dummy", {100, 14, 100, 8}, 700))
                         .load();
  const Moment start{*world, 1, world->atlas.sectors.find("near"), 0, world->calendar.start};
  std::vector<Record> records = founding_records(start);
  for (Record& record : records) {
    if (auto* monster = std::get_if<MonsterRecord>(&record)) {
      monster->health.points = 0;
      monster->respawn_at = start.time + game_minute;
    }
  }
  Sector sector(start, std::move(records));
  sector.take_changes();
  for (const int rows : {far::max_events_per_tick, 1400 - far::max_events_per_tick}) {
    sector.step({.time = start.time + game_hour});
    EXPECT_EQ(sector.take_changes().records.size(), rows);
  }
}

TEST(FarLife, TheWoundedHealAsFastFarAsNear) {
  std::vector<float> health;
  for (const bool watched : {true, false}) {
    Stage stage(Sketch().add(spawn("dummy", {20, 12})));
    const RecordId ada = stage.join("Ada");
    for (int shot = 0; shot < 8; ++shot) {
      stage.use(ada, "shoot", stage.monster());
      stage.run(1);
    }
    stage.order(ada, command::Logout{});
    if (watched) stage.join("Bea");
    stage.run(60);  // the first 20 s of it in combat with her lingering body
    EXPECT_EQ(stage.body(stage.monster()) != nullptr, watched);
    stage.join("Ada");
    health.push_back(stage.body(stage.monster())->health.points);
  }
  EXPECT_NEAR(health[0], 60, 0.5);
  EXPECT_NEAR(health[1], health[0], 0.1);
}

TEST(FarLife, TheDeadStayDeadUntilTheirTimeThroughACrash) {
  Stage stage(Sketch().add(spawn("boar", {200, 4, 10, 10}, 1, "10min")));
  const RecordId boar = stage.monster();
  stage.kill(boar);
  EXPECT_FALSE(stage.driver.ledger().at(0).near);
  stage.run(300);
  stage.driver.reload(stage.driver.owner_of(boar));
  stage.run(299);
  EXPECT_FALSE(stage.stored<MonsterRecord>(boar).health.alive());
  stage.run(2);
  EXPECT_TRUE(stage.stored<MonsterRecord>(boar).health.alive());
}

TEST(Schedules, FollowingOneThroughADoorWritesNothing) {
  Stage stage(Sketch().add_inn(0));
  const RecordId ann = stage.person("Ann");
  const std::size_t written = stage.rows_written;
  for (int day = 0; day < 3; ++day) {
    run_to(stage, at(24 * day + 12));
    EXPECT_EQ(stage.map_of(ann), "hut");
    run_to(stage, at(24 * day + 26));
    EXPECT_NEAR(stage.location(ann).position.x, 122, 2);
  }
  EXPECT_EQ(stage.rows_written, written);
}

TEST(Schedules, ACrashLeavesATravellerWhereTheyWere) {
  Stage stage(Sketch().add_inn(0));
  const RecordId ann = stage.person("Ann");
  run_to(stage, at(46, 30));
  const Location before = stage.location(ann);
  EXPECT_NEAR(before.position.x, 55, 10);
  stage.driver.reload(stage.driver.owner_of(ann));
  EXPECT_EQ(stage.location(ann), before);
}

TEST(Schedules, APlayerWhoWalksInFindsPeopleAtTheirWork) {
  Stage stage(Sketch().add_inn(0));
  const RecordId ada = stage.join("Ada");
  stage.cross(ada, "field#1");
  stage.run(0.5);
  const Appearance& ann = stage.mirror.at(stage.person("Ann"));
  EXPECT_TRUE(
      stage.world->atlas.places[stage.world->atlas.places.find("bar")].region.covers(ann.position));
  EXPECT_EQ(ann.activity, stage.world->activities.find("serve"));
}

TEST(Schedules, SomeoneWhoLeavesByADoorInViewIsFoundBeyondIt) {
  Stage stage(Sketch().add_inn(0));
  const RecordId ann = stage.person("Ann");
  run_to(stage, at(21, 55));
  stage.cross(stage.join("Ada"), "field#1");
  EXPECT_TRUE(stage.body(ann));
  run_to(stage, at(23, 30));
  EXPECT_FALSE(stage.body(ann));
  EXPECT_NEAR(stage.location(ann).position.x, 122, 2);
}

TEST(Schedules, ATravellerKeepsTheSameTimeWatchedInPartOrNotAtAll) {
  for (const bool watched : {true, false}) {
    Stage stage(with_carter());
    if (watched) stage.join("Ada", 120, 5);
    const RecordId carl = stage.person("Carl");
    run_to(stage, at(9, 50));
    EXPECT_EQ(stage.body(carl) != nullptr, watched);
    EXPECT_NEAR(stage.location(carl).position.x, 120.5, 1);
    run_to(stage, at(10, 35));
    EXPECT_FALSE(stage.body(carl));
    EXPECT_NEAR(stage.location(carl).position.x, 210.5, 1);
    run_to(stage, at(12, 35));
    EXPECT_NEAR(stage.location(carl).position.x, 30.5, 1.5);
  }
}

TEST(Schedules, SomeoneWhoIsLateGoesOnFromWhereTheyAreEvenAfterACrash) {
  Sketch sketch = with_carter();
  sketch.append("schedules.csv", "carter,09:30,west,sleep");
  Stage stage(sketch);
  const RecordId carl = stage.person("Carl");
  run_to(stage, at(9, 45));
  stage.driver.reload(stage.driver.owner_of(carl));
  EXPECT_NEAR(stage.location(carl).position.x, 50.5, 0.1);
}

TEST(Schedules, ADayAcrossAGateChangesSectorEachWayNearOrFar) {
  for (const bool watched : {true, false}) {
    Sketch sketch = with_carter();
    sketch.beyond.push_back(place("quarry", {30, 12}));
    Stage stage(
        sketch.append("schedules.csv", "carter,14:00,quarry,serve\ncarter,16:00,west,sleep"));
    const RecordId carl = stage.person("Carl");
    run_to(stage, at(13, 50));
    if (watched) stage.join("Ada");
    run_to(stage, at(14, 30));
    EXPECT_EQ(stage.driver.owner_of(carl), stage.world->atlas.sectors.find("beyond"));
    EXPECT_NEAR(stage.location(carl).position.x, 30.5, 0.5);
    run_to(stage, at(16, 30));
    EXPECT_EQ(stage.map_of(carl), "field");
    EXPECT_NEAR(stage.location(carl).position.x, 20.5, 0.5);
  }
}

TEST(Schedules, ResumeAfterAFight) {
  Stage stage(with_carter());
  const RecordId carl = stage.person("Carl");
  run_to(stage, at(8, 58));
  const RecordId ada = stage.join("Ada", 19.5F, 12.5F);
  stage.use(ada, "hit", carl);
  stage.run(5);
  EXPECT_NEAR(stage.location(carl).position.x, 20.5, 0.1);
  EXPECT_EQ(stage.strikes.back().attacker, carl);
  stage.order(ada, command::Logout{});
  run_to(stage, at(10, 59));
  EXPECT_NEAR(stage.location(carl).position.x, 220.5, 0.5);
}

}  // namespace
}  // namespace yonder::test
