#include "sim/senses/senses.h"

#include "tests/sim/tactics/ground.h"

namespace yonder::test {
namespace {

bool is_seen_at(const Sketch& sketch, float x, float z) {
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada", x, z);
  stage.run(1);
  const Percept* percept = percept_in(stage, stage.monster(), ada);
  return percept && percept->in_sight;
}

TEST(Vision, IsAFanWithARangeAndAFeelForWhatIsClose) {
  const Sketch sketch = with_post("view_angle: 90").add(spawn_at("post", 50, 8));
  EXPECT_TRUE(is_seen_at(sketch, 50, 18));
  EXPECT_TRUE(is_seen_at(sketch, 55, 14));
  EXPECT_FALSE(is_seen_at(sketch, 57, 14));
  EXPECT_FALSE(is_seen_at(sketch, 50, 21));
  EXPECT_FALSE(is_seen_at(sketch, 50, 5));
  EXPECT_TRUE(is_seen_at(sketch, 50, 7));
}

TEST(Vision, CrossesWaterAndFencesButNoWall) {
  const Sketch open = with_post("").add(spawn_at("post", 50, 8));
  const Rectangle strip{30, 12, 40, 1};
  EXPECT_FALSE(is_seen_at(Sketch(open).paint('#', strip), 50, 16));
  EXPECT_TRUE(is_seen_at(Sketch(open).paint('~', strip), 50, 16));
  const Sketch fenced = Sketch(open).add({"area", "", strip, {{"kind", "low"}}});
  EXPECT_TRUE(is_seen_at(fenced, 50, 16));

  Stage stage(fenced);
  const RecordId ada = stage.join("Ada", 50, 16);
  stage.order(ada, command::Steer{{0, 0, -1}});
  stage.run(2);
  EXPECT_GE(stage.location(ada).position.z, 13);
  const auto space = stage.world->atlas.maps[stage.location(ada).map].terrain->make_space();
  EXPECT_GT(space->find_path({50, 0, 16}, {50, 0, 8}, dry_land).length_m(), 40);
}

// Ada passes behind the post, `behind_m` off.
bool is_heard(Sketch sketch, float behind_m, bool walks) {
  give_heroes(sketch, "footsteps: 8");
  Stage stage(sketch.add(spawn_at("post", 50, 20)));
  const RecordId ada = stage.join("Ada", 46, 20 - behind_m);
  stage.order(ada, command::MoveTo{{54, 0, 20 - behind_m}, walks});
  stage.run(7);
  const Percept* percept = percept_in(stage, stage.monster(), ada);
  EXPECT_TRUE(stage.body(stage.monster())->threat.empty());
  return percept && percept->sense == Sense::hearing && !percept->in_sight;
}

TEST(Hearing, GoesByLoudnessKeennessAndWalls) {
  const Sketch plain = with_post("view_angle: 90, hearing: 100%");
  EXPECT_TRUE(is_heard(plain, 6, false));
  EXPECT_FALSE(is_heard(plain, 6, true));
  EXPECT_FALSE(is_heard(plain, 9, false));
  EXPECT_TRUE(is_heard(with_post("view_angle: 90, hearing: 200%"), 14, false));
  EXPECT_FALSE(is_heard(with_post("view_angle: 90"), 3, false));
  EXPECT_FALSE(is_heard(Sketch(plain).paint('#', {30, 18, 40, 1}), 6, false));
  EXPECT_TRUE(is_heard(Sketch(plain).paint('#', {30, 18, 40, 1}), 3, false));
}

TEST(Hearing, ALoudSkillAlertsAndTheListenerGoesToWhereItWasUsed) {
  Sketch sketch = with_post("view_angle: 10, feel: 0, hearing: 100%, memory: 30s",
                            "{machine: {states: {a: {transitions: [{on: alerted, to: b}]}, "
                            "b: {do: investigate}}}}");
  sketch.append("skills.yaml", "shout: {kind: buff, noise: 30}")
      .append("kinds.yaml", "crier: {faction: players, run_speed: 9, skills: [shout]}");
  sketch.files["world.yaml"].replace(sketch.files["world.yaml"].find("hero"), 4, "crier");
  Stage stage(sketch.add(spawn_at("post", 50, 20)));
  const RecordId ada = stage.join("Ada", 42, 12);
  stage.run(1);
  ASSERT_EQ(stage.use(ada, "shout", {}), Refusal::none);
  stage.order(ada, command::MoveTo{{70, 0, 2}});
  const RecordId post = stage.monster();
  ASSERT_TRUE(stage.run_until([&] { return percept_in(stage, post, ada)->searched; }, 20));
  EXPECT_LT(glm::distance(stage.location(post).position, Vec3(42, 0, 12)), 1.1);
}

TEST(Reports, ReachFriendsInRangeAndGoNoFurther) {
  Stage stage(with_post("report_radius: 16")
                  .add(spawn_at("post", 50, 12))
                  .add(spawn_at("post", 64, 12))
                  .add(spawn_at("post", 78, 12)));
  const RecordId ada = stage.join("Ada", 42, 12);
  stage.pin(stage.location(ada).map, Pin::As::near);
  stage.run(4);
  const Percept* told = percept_in(stage, stage.monster(1), ada);
  ASSERT_TRUE(told);
  EXPECT_EQ(told->sense, Sense::report);
  EXPECT_FALSE(told->in_sight);
  EXPECT_FALSE(percept_in(stage, stage.monster(2), ada));
}

// Two hostile rows, one body of each every 2 m.
SenseWork work_of_rows(int length_m) {
  Sketch sketch = with_post("sight_per_level: 0");
  sketch.files["factions.yaml"] = "players:\nfolk: {enemies: [wild]}\nwild: {enemies: [folk]}\n";
  sketch.append("kinds.yaml", "picket: {faction: folk, sight: 12, far_fights: false}");
  sketch.field = open_ground(2000, 24);
  for (int x = 20; x < 20 + length_m; x += 2)
    sketch.add(spawn_at("post", x, 10)).add(spawn_at("picket", x, 14));
  Stage stage(sketch);
  stage.pin(stage.world->atlas.maps.find("field"), Pin::As::near);
  stage.run(3);
  return field_of(stage).teamwork.sense_work;
}

TEST(Senses, CostByLocalDensityAndNotByTheSectorsSize) {
  const SenseWork small = work_of_rows(160);
  const SenseWork large = work_of_rows(1600);
  const auto per_look = [](std::int64_t count, const SenseWork& work) {
    return static_cast<double>(count) / static_cast<double>(work.looks);
  };
  EXPECT_GT(large.looks, 7 * small.looks);
  EXPECT_GT(per_look(small.sight_lines, small), 5);
  EXPECT_NEAR(per_look(large.weighed, large) / per_look(small.weighed, small), 1, 0.1);
  EXPECT_NEAR(per_look(large.sight_lines, large) / per_look(small.sight_lines, small), 1, 0.1);
}

TEST(Senses, ACrowdBehindAWallCostsABoundedLookAndHidesNobody) {
  Sketch sketch = with_post("").add(spawn_at("post", 50, 12)).paint('#', {51, 0, 1, 24});
  sketch.files["factions.yaml"] = "players:\nfolk:\nwild: {enemies: [players, folk]}\n";
  sketch.append("kinds.yaml", "picket: {faction: folk}").add(spawn_at("picket", 53, 12, 100));
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada", 41, 12);
  EXPECT_TRUE(stage.run_until(
      [&] { return stage.body(stage.monster()) && percept_in(stage, stage.monster(), ada); }, 5));
  stage.run(2);
  const SenseWork& work = field_of(stage).teamwork.sense_work;
  EXPECT_GT(work.weighed, 90 * work.looks);
  EXPECT_LE(work.sight_lines, 48 * work.looks);
}

}  // namespace
}  // namespace yonder::test
