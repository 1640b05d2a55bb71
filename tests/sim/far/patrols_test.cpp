#include "sim/far/patrols.h"

#include <gmock/gmock.h>

#include "sim/state/sector_state.h"
#include "tests/sim/far/drawing.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

// Sentries who walk a road of 200 m and back, at 2 m a second.
Sketch with_sentries(const std::string& settings) {
  Sketch sketch;
  sketch.files["graphs/sentry.yaml"] = "extends: monster\noverrides: {idle: patrol}";
  return sketch.append("kinds.yaml", "sentry: {<<: *boar, walk_speed: 2, graph: sentry}")
      .add(drawn("route", "road", "polyline", {{20, 12}, {220, 12}}))
      .add(bare_spawn("sentry", {20, 12}))
      .append("spawns.yaml", "sentry: " + settings);
}

Vec3 position(const Stage& stage, int nth = 0) {
  return stage.location(stage.monster(nth)).position;
}

float off_station_m(const Stage& stage, int nth = 0) {
  const auto member = stage.stored<MonsterRecord>(stage.monster(nth));
  return glm::distance(position(stage, nth),
                       far::last_station(*stage.world, member, stage.driver.time()).point);
}

void watch_the_field(Stage& stage) {
  const Atlas& atlas = stage.world->atlas;
  const MapRef field = atlas.maps.find("field");
  stage.pin(field, Pin::As::near);
  stage.driver.settle();
}

TEST(Patrols, WalkAPolylineThereAndBackUnwatchedAndWriteNothing) {
  Stage stage(with_sentries("{patrol: {along: road}}"));
  const std::size_t written = stage.rows_written;
  for (const int x : {120, 220, 120, 20, 120}) {
    stage.run(50);
    EXPECT_NEAR(position(stage).x, x, 1.1);
    stage.driver.reload(stage.driver.owner_of(stage.monster()));
  }
  EXPECT_EQ(stage.rows_written, written);
}

TEST(Patrols, OneThatWalksOutOfSightGoesOnAndComesBackOnTime) {
  Stage stage(with_sentries("{patrol: {along: road}}"));
  stage.join("Ada");
  const RecordId sentry = stage.monster();
  ASSERT_TRUE(stage.body(sentry));
  ASSERT_TRUE(stage.run_until([&] { return !stage.body(sentry); }, 30));
  const GameTime start = stage.world->calendar.start;
  stage.run(stage.world->calendar.real_seconds_in(start + 195 * game_minute - stage.driver.time()));
  ASSERT_TRUE(stage.body(sentry));
  EXPECT_NEAR(position(stage).x, 30, 1.1);
  EXPECT_LT(stage.body(sentry)->facing.x, 0);
}

TEST(Patrols, ANearOneKeepsTimeAtASteadyPace) {
  Stage stage(with_sentries("{patrol: {along: road, speed: 1.3}}"));
  watch_the_field(stage);
  stage.run(2);
  for (int tick = 0; tick < 400; ++tick) {
    const float before = position(stage).x;
    stage.run(tick_seconds);
    ASSERT_NEAR((position(stage).x - before) / tick_seconds, 1.3, 0.3);
    ASSERT_LT(off_station_m(stage), 1);
  }
}

TEST(Patrols, GoRoundTheirPlacesAndPauseAtEach) {
  const auto world = with_sentries("{patrol: {along: [well, mill], pause: 10s}}")
                         .add(place("well", {20, 4}))
                         .add(place("mill", {40, 4}))
                         .load();
  for (const bool watched : {false, true}) {
    Stage stage(world);
    if (watched) watch_the_field(stage);
    for (const auto& [seconds, x] :
         {std::pair{8, 20.5}, {7, 30.5}, {7, 40.5}, {6, 40.5}, {14, 20.5}}) {
      stage.run(seconds);
      EXPECT_NEAR(position(stage).x, x, 1.1);
    }
  }
}

TEST(Patrols, KeepTheirFormationNearAndFar) {
  const std::vector<std::pair<std::string, std::vector<Vec3>>> formations{
      {"file", {{-3, 0, 0}, {-6, 0, 0}}},
      {"abreast", {{0, 0, -3}, {0, 0, 3}}},
      {"wedge", {{-3, 0, -3}, {-3, 0, 3}}}};
  for (const auto& [formation, offsets] : formations) {
    Stage stage(with_sentries(fmt::format(
        "{{count: 3, patrol: {{along: road, formation: {}, spacing: 3}}}}", formation)));
    for (const bool watched : {false, true}) {
      if (watched) watch_the_field(stage);
      stage.run(10);
      EXPECT_TRUE(within(position(stage, 1) - position(stage), offsets[0], 0.6F)) << formation;
      EXPECT_TRUE(within(position(stage, 2) - position(stage), offsets[1], 0.6F)) << formation;
    }
  }
}

TEST(Patrols, WithNoFormationSpreadOutRoundAPolygon) {
  const Stage stage(
      with_sentries("{count: 2, patrol: {along: ring}}")
          .add(drawn("route", "ring", "polygon", {{50, 4}, {70, 4}, {70, 20}, {50, 20}})));
  EXPECT_TRUE(within(position(stage, 0), {50, 0, 4}, 1.1F));
  EXPECT_TRUE(within(position(stage, 1), {70, 0, 20}, 1.1F));
}

TEST(Patrols, CloseInToPassAGapAndNeverStandInAWall) {
  Stage stage(with_sentries("{count: 5, patrol: {along: road, formation: abreast}}")
                  .paint('#', {30, 0, 6, 11})
                  .paint('#', {30, 13, 6, 11}));
  watch_the_field(stage);
  const SpawnDef& spawn = *stage.world->spawns.begin();
  const auto space = stage.world->atlas.maps[spawn.map].terrain->make_space();
  for (const std::vector<Vec3>& lane : spawn.round.lanes)
    for (const Vec3 station : lane) ASSERT_EQ(space->area_at(station), AreaKind::ground);
  stage.run(15);
  for (int nth = 0; nth < 5; ++nth) EXPECT_LT(off_station_m(stage, nth), 1.5);
}

TEST(Patrols, CatchUpWithTheirRoundAfterAFight) {
  Stage stage(with_sentries("{patrol: {along: road}}"));
  watch_the_field(stage);
  const RecordId ada = stage.join("Ada", 18, 12);
  ASSERT_EQ(stage.use(ada, "shoot", stage.monster()), Refusal::none);
  stage.run(15);
  EXPECT_GT(off_station_m(stage), 25);
  stage.kill(ada);
  stage.run(15);
  EXPECT_LT(off_station_m(stage), 1.5);
}

TEST(Patrols, GoOnWithoutTheirLeaderWhoRespawnsAtTheirHead) {
  Stage stage(with_sentries("{count: 2, respawn: 20s, patrol: {along: road, formation: file}}"));
  watch_the_field(stage);
  stage.run(5);
  stage.kill(stage.monster(0));
  stage.run(15);
  EXPECT_NEAR(position(stage, 1).x, 58, 1.1);
  stage.run(8);
  EXPECT_NEAR(position(stage, 0).x - position(stage, 1).x, 2, 0.6);
}

// The stage's mirror refuses a second of anybody.
TEST(Patrols, ThereIsOneOfEachMemberWhileCellsWakeAndSleepAtRandom) {
  const auto world = with_sentries("{count: 3, patrol: {along: road, formation: wedge}}").load();
  const MapRef field = world->atlas.maps.find("field");
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Stage stage(world, seed);
    Random random{seed};
    for (int turn = 0; turn < 100; ++turn) {
      const CellKey ahead = cell_at(world->atlas, {field, position(stage) + Vec3{8, 0, 0}});
      stage.driver.pin({ahead, random.below(2) == 0 ? Pin::As::near : Pin::As::far});
      stage.run(0.7);
      for (int nth = 0; nth < 3; ++nth) ASSERT_LT(off_station_m(stage, nth), 5);
    }
    EXPECT_GT(stage.entries, 10);
  }
}

TEST(Patrols, MistakesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{patrol: {along: raod}}", "unknown route 'raod'"},
      {"{patrol: {along: [well]}}", "two places or more"},
      {"{patrol: {along: [well, well]}}", "at least 2 m long"},
      {"{patrol: {along: [well, bed]}}", "'bed' is not on it"},
      {"{patrol: {along: road, speed: 7}}", "above the 'run_speed' of 'sentry'"},
      {"{patrol: {along: road, speed: 0.01}}", "2 h of walking at most"},
      {"{patrol: {along: road, formation: wegde}}", "did you mean 'wedge'"},
      {"{count: 33, patrol: {along: road, formation: file}}", "holds 32 at most"},
      {"{leash: well, patrol: {along: road}}", "patrol is not inside its leash"}};
  for (const auto& [settings, cause] : cases) {
    Sketch sketch = with_sentries(settings).add(place("well", {20, 4}));
    sketch.in_hut.push_back(place("bed", {6, 6}));
    EXPECT_THAT(first_error(sketch), HasSubstr(cause));
  }
  const Sketch sound = with_sentries("{patrol: {along: road}}");
  EXPECT_THAT(first_error(Sketch(sound).paint('s', {100, 0, 2, 24})),
              HasSubstr("no way from 20,12 to 220,12"));
  EXPECT_THAT(first_error(Sketch(sound).add({"route", "speck", {4, 4, 0, 0}})),
              HasSubstr("a route cannot be a point"));
  EXPECT_THAT(first_error(Sketch(sound).add(drawn("route", "dot", "polyline", {{4, 4}}))),
              HasSubstr("a polyline needs 2 to 1000 points"));
}

}  // namespace
}  // namespace yonder::test
