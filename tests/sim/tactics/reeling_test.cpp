// What becomes of a brain's intents while its body is staggered or down.
#include "tests/sim/tactics/ground.h"

namespace yonder::test {
namespace {

// A post that walks east without end, and a hero whose `hit` has these keys.
Stage walker_struck_by(const std::string& keys, const std::string& of_post = "") {
  Sketch sketch = with_post(of_post, "{flee_point: {x: 0, z: 12, distance: 200}}");
  std::string& skills = sketch.files["skills.yaml"];
  skills.replace(skills.find("range: 18, cooldown: 1s"), 23, "range: 40, cooldown: 100ms, " + keys);
  return Stage(sketch.add(spawn_at("post", 20, 12)));
}

TEST(BodyStates, AStaggerDefersTheBrainsIntentAndGrantsARespite) {
  Stage stage = walker_struck_by("stagger: 1s");
  const RecordId ada = stage.join("Ada");
  stage.run(0.5);
  const RecordId post = stage.monster();
  ASSERT_EQ(stage.use(ada, "shoot", post), Refusal::none);
  const Vec3 struck_at = stage.location(post).position;
  stage.run(0.9);
  EXPECT_EQ(stage.mirror.at(post).state, BodyState::staggered);
  EXPECT_EQ(stage.location(post).position, struck_at);
  EXPECT_TRUE(stage.body(post)->intent);
  EXPECT_EQ(stage.body(post)->refusal, Refusal::none);
  stage.run(0.2);
  ASSERT_EQ(stage.use(ada, "shoot", post), Refusal::none);
  EXPECT_EQ(stage.body(post)->state, BodyState::moving);
  stage.run(1);
  ASSERT_EQ(stage.use(ada, "shoot", post), Refusal::none);
  EXPECT_EQ(stage.body(post)->state, BodyState::staggered);
}

TEST(BodyStates, OneWhoIsDownRefusesAndTheImmuneStayUp) {
  Stage stage = walker_struck_by("knock_down: 1s");
  RecordId ada = stage.join("Ada");
  stage.run(0.5);
  ASSERT_EQ(stage.use(ada, "shoot", stage.monster()), Refusal::none);
  stage.run(0.5);
  EXPECT_EQ(stage.mirror.at(stage.monster()).state, BodyState::down);
  EXPECT_FALSE(stage.body(stage.monster())->intent);
  EXPECT_EQ(stage.body(stage.monster())->refusal, Refusal::controlled);
  stage.run(1);
  EXPECT_EQ(stage.body(stage.monster())->state, BodyState::moving);

  Stage steady = walker_struck_by("knock_down: 1s", "immune: [knock_down]");
  ada = steady.join("Ada");
  steady.run(0.5);
  ASSERT_EQ(steady.use(ada, "shoot", steady.monster()), Refusal::none);
  EXPECT_EQ(steady.body(steady.monster())->state, BodyState::moving);
}

}  // namespace
}  // namespace yonder::test
