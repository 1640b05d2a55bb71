// Vehicles on a level: a yard, a ramp, a terrace 4 m up, and a ladder from that to a loft.
#include <algorithm>

#include "tests/sim/vehicles/highway.h"

namespace yonder::test {
namespace {

class Slopes : public Highway {
 protected:
  Slopes() {
    copy.write("levels/hill.obj",
               "v 0 0 0\nv 0 0 60\nv 25 0 0\nv 25 0 60\nv 50 4 0\nv 50 4 60\nv 80 4 0\nv 80 4 60\n"
               "v 66 9 2\nv 66 9 12\nv 78 9 2\nv 78 9 12\n"
               "f 1 2 4 3\nf 3 4 6 5\nf 5 6 8 7\nf 9 10 12 11\n");
    copy.write("levels/hill.yaml", R"(
sizes: [{radius: 1, height: 2}]
voxel: 0.4
links:
  ladder: {from: [64, 4, 7], to: [68, 9, 7]}
portals:
  gate: {at: [4, 0, 4], to_map: meadow, to: [56, 0, 34]}
spawns:
  mail_coach: {at: [10, 0, 30]}
routes:
  circuit: {through: [[10, 0, 30], [20, 0, 12], [55, 4, 14], [70, 4, 30], [55, 4, 48], [20, 0, 48]]}
)");
    copy.write("courses.yaml", "circuit: {map: hill, width: 6, lanes: 2}");
    copy.write("spawns.yaml",
               "ox_carts: {kind: ox_cart}\nfreighters: {kind: freighter}\n"
               "mail_coach: {patrol: {along: circuit}}");
    replace("maps/meadow.tmx", R"(name="mail_coach" type="spawn")",
            R"(name="stable" type="place")");
  }
};

TEST_F(Slopes, ACourseTakesTheHeightOfTheGroundAndIsLappedOnTime) {
  Stage near(load());
  Stage far(load());
  pin(near, "hill");
  const RecordId coach = member(near, "mail_coach").id;
  float highest_m = 0;
  for (int second = 0; second < 60; ++second) {
    near.run(1);
    far.run(1);
    const Vec3 here = near.location(coach).position;
    ASSERT_NEAR(here.y, std::clamp((here.x - 25) * 4 / 25, 0.0F, 4.0F), 0.8) << second;
    ASSERT_NEAR(here.y, far.location(coach).position.y, 1) << second;
    ASSERT_LT(glm::distance(here, far.location(coach).position), 4) << second;
    highest_m = std::max(highest_m, here.y);
  }
  EXPECT_GT(highest_m, 3.5F);
}

TEST_F(Slopes, ASlowCartShuntsAndDrivesUpTheRampButNotUpTheLadder) {
  replace("world.yaml", "kind: traveller\n  start: {map: meadow, x: 56, z: 34}",
          "kind: tinkers_wagon\n  start: {map: hill, x: 5, y: 0, z: 56}");
  replace("kinds.yaml", "turn_rate: 70", "turn_rate: 6");
  Stage stage(load());
  const RecordId cart = stage.join("ada");
  const auto drive_to = [&](Vec3 goal) {
    EXPECT_EQ(stage.order(cart, command::MoveTo{goal}), Refusal::none);
    EXPECT_TRUE(stage.run_until([&] { return stage.body(cart)->state == BodyState::idle; }, 200));
    stage.run(5);
    return stage.location(cart).position;
  };
  EXPECT_LT(glm::distance(drive_to({60, 4, 20}), Vec3{60, 4, 20}), 0.8F);
  EXPECT_NEAR(drive_to({74, 9, 7}).y, 4, 0.8);
  EXPECT_EQ(stage.body(cart)->refusal, Refusal::unreachable);
}

}  // namespace
}  // namespace yonder::test
