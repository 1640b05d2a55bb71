#include <fmt/core.h>

#include <algorithm>

#include "sim/far/spawns.h"
#include "sim/movement/vehicles/course.h"
#include "tests/sim/vehicles/highway.h"

namespace yonder::test {
namespace {

class Traffic : public Highway {
 protected:
  struct Watched {
    float closest = INFINITY;  // two vehicles' distance, over their radii
    float widest = 0;          // one's distance from the middle, over half the course's width
    std::map<RecordId, float> driven_m;
    std::map<RecordId, int> lane_changes;
  };

  static Watched watch(Stage& stage, int seconds) {
    const World& world = *stage.world;
    const std::vector<MonsterRecord> monsters = stage.all<MonsterRecord>();
    Watched seen;
    std::map<RecordId, int> lanes;
    for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
      stage.run(tick_seconds);
      std::vector<const Body*> bodies;
      for (const MonsterRecord& monster : monsters)
        if (const Body* body = stage.body(monster.id); body && world.kinds[body->kind].vehicle)
          bodies.push_back(body);
      for (const Body* body : bodies) {
        const Vec3 here = body->location.position;
        seen.driven_m[body->id] += body->driving.m_per_s * tick_seconds;
        seen.lane_changes[body->id] +=
            std::exchange(lanes[body->id], body->driving.lane) != body->driving.lane;
        for (const Body* other : bodies) {
          const float radii_m =
              world.kinds[body->kind].radius_m + world.kinds[other->kind].radius_m;
          if (other != body && other->location.map == body->location.map)
            seen.closest =
                std::min(seen.closest, glm::distance(here, other->location.position) / radii_m);
        }
        if (!body->driving.on_course) continue;
        const CourseDef& course = *world.spawns[body->spawn].round.lap->course;
        const Vec3 middle = movement::point_on(course, body->driving.along_m).at;
        seen.widest = std::max(seen.widest, 2 * glm::distance(here, middle) / course.width_m);
      }
    }
    return seen;
  }

  static float metres_from_timetable(const Stage& stage, const MonsterRecord& monster) {
    return glm::distance(stage.location(monster.id).position,
                         far::location_of(*stage.world, monster, stage.driver.time()).position);
  }
};

TEST_F(Traffic, TheFasterOvertakesAndKeepsItsTimetable) {
  for (const auto& [map, fast, m_per_s] :
       {std::tuple("meadow", "mail_coach", 7.0F), {"reach", "clipper", 180.0F}}) {
    Stage stage(load());
    pin(stage, map);
    const Watched seen = watch(stage, 200);
    const MonsterRecord passer = member(stage, fast);
    EXPECT_GT(seen.closest, 1.2F) << map;
    EXPECT_LT(seen.widest, 0.9F) << map;
    EXPECT_GE(seen.lane_changes.at(passer.id), 4) << map;
    EXPECT_LE(seen.lane_changes.at(passer.id), 14) << map;
    EXPECT_LT(metres_from_timetable(stage, passer), m_per_s) << map;
  }
}

TEST_F(Traffic, WithOneLaneTheFasterFollowsAtItsDistance) {
  replace("courses.yaml", "lanes: 2", "lanes: 1");
  const auto gap_m = [&] {
    Stage stage(load());
    pin(stage, "meadow");
    EXPECT_GT(watch(stage, 35).closest, 1.5F);
    const Body& coach = *stage.body(member(stage, "mail_coach").id);
    EXPECT_NEAR(coach.driving.m_per_s, 2.5, 0.2);
    return glm::distance(coach.location.position,
                         stage.location(member(stage, "ox_carts").id).position);
  };
  const float usual_m = gap_m();
  replace("kinds.yaml", "grip: 4", "grip: 4, headway: 3s");
  EXPECT_NEAR(gap_m() - usual_m, 2 * 2.5, 1);
}

TEST_F(Traffic, OneThatHasStoppedIsDrivenRoundOrWaitedFor) {
  copy.write("graphs/parked.yaml", "root: {rules: [{do: {wait: 9min}}]}");
  replace("kinds.yaml", "graph: carrier", "graph: parked");
  replace("spawns.yaml", "count: 3, patrol: {along: ring_road}", "count: 1");
  const auto coach_drives_m = [&] {
    Stage stage(load());
    pin(stage, "meadow");
    const Watched seen = watch(stage, 25);
    EXPECT_GT(seen.closest, 1.05F);
    return seen.driven_m.at(member(stage, "mail_coach").id);
  };
  EXPECT_GT(coach_drives_m(), 140);
  replace("courses.yaml", "width: 7\n  lanes: 2", "width: 3");
  replace("maps/meadow.tmx", R"(x="1264" y="240" width="32" height="32")",
          R"(x="1272" y="224" width="8" height="8")");
  EXPECT_LT(coach_drives_m(), 35);
}

TEST_F(Traffic, InDenseTrafficOfAnySortNobodyTouchesAndAllGetOn) {
  const std::string kinds = read_file(copy.path() / "kinds.yaml");
  forget_gains();
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Random random{seed};
    copy.write("kinds.yaml", kinds);
    replace("kinds.yaml", "brakes: 3800",
            fmt::format("brakes: {}", random.between(2500.0F, 6000.0F)));
    replace("kinds.yaml", "walk_speed: 2.5",
            fmt::format("walk_speed: {}", random.between(0.5F, 3.5F)));
    copy.write("courses.yaml", fmt::format("ring_road: {{map: meadow, width: {}, lanes: {}}}",
                                           3 * (1 + seed % 3), 1 + seed % 3));
    copy.write("spawns.yaml",
               "ox_carts: {kind: ox_cart, count: 6, patrol: {along: ring_road}}\n"
               "mail_coach: {count: 6, patrol: {along: ring_road}}\nfreighters: {kind: freighter}");
    Stage stage(load());
    pin(stage, "meadow");
    const Watched seen = watch(stage, 90);
    EXPECT_GT(seen.closest, 1) << seed;
    EXPECT_LT(seen.widest, 1) << seed;
    for (const auto& [id, metres] : seen.driven_m) EXPECT_GT(metres, 40) << seed;
  }
}

TEST_F(Traffic, OneThatLeavesSightComesBackOnTimeAndUnderWay) {
  Stage watched(load());
  Stage left(load());
  for (Stage* stage : {&watched, &left}) {
    pin(*stage, "meadow");
    stage->run(5);
  }
  const RecordId coach = member(left, "mail_coach").id;
  pin(left, "meadow", Pin::As::far);
  left.run(1);
  const std::size_t rows = left.rows_written;
  left.run(8);
  EXPECT_FALSE(left.body(coach));
  EXPECT_EQ(left.rows_written, rows);
  left.run(140);
  pin(left, "meadow");
  left.run(0.2);
  watched.run(149.2);
  EXPECT_LT(glm::distance(left.location(coach).position, watched.location(coach).position), 7);
  EXPECT_NEAR(left.body(coach)->driving.m_per_s, watched.body(coach)->driving.m_per_s, 1.5);
}

TEST_F(Traffic, TwoThatWakeAsOnePassesTheOtherAreInDifferentLanes) {
  for (int tenths = 50; tenths <= 110; tenths += 6) {
    Stage stage(load());
    stage.run(tenths / 10.0);
    pin(stage, "meadow");
    EXPECT_GT(watch(stage, 5).closest, 1) << tenths;
  }
}

TEST_F(Traffic, AReloadKeepsItsMomentumAndFindsItsWayToAChangedCourse) {
  Stage stage(load());
  pin(stage, "meadow");
  stage.run(7);
  const RecordId coach = member(stage, "mail_coach").id;
  const Driving before = stage.body(coach)->driving;
  ASSERT_EQ(before.lane, 1);
  replace("courses.yaml", "width: 7\n  lanes: 2", "width: 3");
  replace("maps/meadow.tmx", R"(type="route" x="800" y="256")", R"(type="route" x="800" y="384")");
  stage.adopt(load());
  EXPECT_EQ(stage.body(coach)->driving.m_per_s, before.m_per_s);
  pin(stage, "meadow");
  stage.run(40);
  EXPECT_TRUE(stage.body(coach)->driving.on_course);
  EXPECT_LT(watch(stage, 10).widest, 1);
}

TEST_F(Traffic, OneThatLeavesItsCourseToFightGoesBackToIt) {
  copy.write("graphs/monster.yaml", read_file(source_dir() / "worlds/vale/graphs/monster.yaml"));
  replace("kinds.yaml", "health: 300\n  graph: carrier",
          "health: 300\n  graph: monster\n  faction: beasts\n  sight: 25\n  damage: 100\n  skills: "
          "[staff]");
  Stage stage(load());
  pin(stage, "meadow");
  const RecordId ada = stage.join("ada");
  const RecordId coach = member(stage, "mail_coach").id;
  ASSERT_TRUE(stage.run_until([&] { return !stage.body(ada)->alive(); }, 40));
  EXPECT_GT(stage.location(coach).position.z, 30);
  stage.run(40);
  const Watched seen = watch(stage, 10);
  EXPECT_LT(seen.widest, 1);
  EXPECT_GT(seen.driven_m.at(coach), 35);
}

TEST_F(Traffic, ItsStateIsHashedAndRepeats) {
  const auto hash_after = [&](double seconds) {
    Stage stage(load());
    pin(stage, "meadow");
    stage.run(seconds);
    return stage.driver.hash();
  };
  EXPECT_EQ(hash_after(10), hash_after(10));
  // In its first tick the controls have changed, and not yet the motion.
  const std::uint64_t first = hash_after(tick_seconds);
  copy.write("gains.yaml", "mail_coach: {look_ahead: 3}");
  EXPECT_NE(hash_after(tick_seconds), first);
}

}  // namespace
}  // namespace yonder::test
