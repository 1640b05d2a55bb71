// Vehicles off any course.
#include "tests/sim/vehicles/highway.h"

namespace yonder::test {
namespace {

using Trips = Highway;

TEST_F(Trips, AJourneyTakesAsLongFarAsNear) {
  const auto seconds_to_market = [&](Pin::As as) {
    Stage stage(load());
    const RecordId tam = stage.person("Tam the Tinker");
    stage.run(119);
    pin(stage, "meadow", as);
    stage.run(1);
    const PlaceDef& market = stage.world->atlas.places[stage.world->atlas.places.find("market")];
    Vec3 last{};
    double seconds = 0;
    while (seconds < 200 && (!market.covers(last) || last != stage.location(tam).position)) {
      last = stage.location(tam).position;
      stage.run(0.25);
      seconds += 0.25;
    }
    return seconds;
  };
  const double light_s = seconds_to_market(Pin::As::far);
  EXPECT_NEAR(seconds_to_market(Pin::As::near) / light_s, 1, 0.1);
  replace("kinds.yaml", "mass: 700", "mass: 7000");
  const double heavy_s = seconds_to_market(Pin::As::far);
  EXPECT_GT(heavy_s, 1.5 * light_s);
  EXPECT_NEAR(seconds_to_market(Pin::As::near) / heavy_s, 1, 0.1);
}

TEST_F(Trips, ACartGetsAnywhereAmongWallsAndStopsThere) {
  Random random{1};
  Sketch sketch;
  sketch.append("kinds.yaml",
                "cart: {radius: 1, run_speed: 6, vehicle: {mass: 500, thrust: 1000, turn_rate: 90, "
                "turn_radius: 3}}");
  std::string& settings = sketch.files["world.yaml"];
  settings.replace(settings.find("hero"), 4, "cart");
  for (int wall = 0; wall < 8; ++wall)
    sketch.paint('#', {14.0 + 6 * wall, static_cast<double>(random.below(14)), 2, 10});
  Stage stage(sketch);
  const RecordId cart = stage.join("ada");
  for (int trip = 0; trip < 30; ++trip) {
    const Vec3 goal{17.0F + 6 * static_cast<float>(random.below(8)) + random.unit(), 0,
                    random.between(1.0F, 23.0F)};
    ASSERT_EQ(stage.order(cart, command::MoveTo{goal}), Refusal::none);
    // Every other order finds it under way.
    if (trip % 2 == 0) {
      stage.run(3);
      continue;
    }
    ASSERT_TRUE(stage.run_until([&] { return stage.body(cart)->state == BodyState::idle; }, 120))
        << trip;
    stage.run(1);
    ASSERT_LT(glm::distance(stage.location(cart).position, goal), 0.1F) << trip;
  }
}

TEST_F(Trips, AShipFliesToAnyPointAndNeverTurnsFasterThanItCan) {
  replace("world.yaml", "kind: traveller\n  start: {map: meadow, x: 56, z: 34}",
          "kind: clipper\n  start: {map: reach, x: 500, z: 0}");
  replace("kinds.yaml", "health: 600\n  graph: carrier", "health: 600");
  replace("spawns.yaml", "clipper: {patrol: {along: shipping_lane}}", "");
  Stage stage(load());
  const RecordId ship = stage.join("ada");
  Random random{1};
  for (int trip = 0; trip < 12; ++trip) {
    const float span_m = trip % 3 == 0 ? 100 : 1500;
    const Vec3 goal = Vec3{random.unit(), random.unit(), random.unit()} * span_m;
    ASSERT_EQ(stage.order(ship, command::MoveTo{goal}), Refusal::none);
    for (int tick = 0;
         tick < (trip % 2 == 0 ? 80 : 1200) && stage.body(ship)->state == BodyState::moving;
         ++tick) {
      const Vec3 facing = stage.body(ship)->facing;
      stage.run(tick_seconds);
      ASSERT_LE(glm::distance(facing, stage.body(ship)->facing), 0.612F * tick_seconds) << trip;
    }
    ASSERT_TRUE(trip % 2 == 0 || within(stage.location(ship).position, goal, 0.1F)) << trip;
  }
}

TEST_F(Trips, ASteeredCartRollsOnAfterAStopAndShuntsAwayFromAWall) {
  replace("world.yaml", "kind: traveller", "kind: tinkers_wagon");
  Stage stage(load());
  const RecordId cart = stage.join("ada");
  stage.order(cart, command::Steer{{0, 0, 1}});
  stage.run(7);
  const float from_m = stage.location(cart).position.z;
  stage.order(cart, command::Stop{});
  stage.run(5);
  EXPECT_NEAR(stage.location(cart).position.z - from_m, 5 * 5 / (2 * 2.5) + 5 * 0.35, 0.7);

  stage.order(cart, command::Steer{{0, 0, 1}});
  stage.run(20);
  ASSERT_GT(stage.location(cart).position.z, 108);
  stage.order(cart, command::Steer{{0, 0, -1}});
  stage.run(10);
  EXPECT_LT(stage.location(cart).position.z, 95);
}

}  // namespace
}  // namespace yonder::test
