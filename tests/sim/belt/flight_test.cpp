#include <gmock/gmock.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <tuple>

#include "sim/core/random.h"
#include "sim/far/presence.h"
#include "tests/sim/belt/expanse.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

Sketch with_spawn(const std::string& spawn) {
  return expanse().append("space/deep.yaml", "spawns:\n  " + spawn);
}

Vec3 position(const Stage& stage, RecordId id) {
  return stage.location(id).position;
}

void fly(Stage& stage, RecordId player, Vec3 goal) {
  ASSERT_EQ(stage.order(player, command::MoveTo{goal}), Refusal::none);
  ASSERT_TRUE(stage.run_until([&] { return position(stage, player) == goal; }, 120));
}

TEST(SpaceMaps, AMistakeIsReportedWithItsLine) {
  const auto error_in = [](const std::string& text) {
    return first_error(expanse().append("space/void.yaml", text));
  };
  const std::string size = "size: [9000, 2000, 9000]\n";
  EXPECT_EQ(error_in(size), "no error");
  EXPECT_THAT(error_in("size: [9000, 9000]"), HasSubstr("void.yaml:1: this must be three numbers"));
  EXPECT_THAT(error_in("cell: 900"), HasSubstr("'size'"));
  EXPECT_THAT(error_in("[1, 2]"), HasSubstr("void.yaml:1: "));
  EXPECT_THAT(error_in(size + "cell: 10\nview: 50"), HasSubstr(":1: this is more than 512 cells"));
  EXPECT_THAT(error_in(size + "cell: 100"), HasSubstr(":2: a view of 2000 m spans more than 8"));
  EXPECT_THAT(error_in(size + "places: {pit: {at: [0, 900, 0], radius: 200}}"),
              HasSubstr(":2: [0, 900, 0], with the 200 m around it, is not inside the map"));
  EXPECT_THAT(error_in(size + "places: {pit: {at: [0, 0, 0], spots: {berth: [[0, 501, 0]]}}}"),
              HasSubstr("not inside its radius of 500 m"));
  EXPECT_THAT(error_in(size + "places: {dock: {at: [0, 0, 0]}}"),
              HasSubstr("there is a place 'dock' on the map 'deep' already"));
  EXPECT_THAT(error_in(size + "routes: {beat: {through: [[0, 0, 0]]}}"), HasSubstr("2 to 1000"));
  EXPECT_THAT(error_in(size + "spawns: {a: {at: [0, 0, 0], of: bouy}}"), HasSubstr("'buoy'?"));
  EXPECT_THAT(first_error(expanse().append("space/hut.yaml", size)), HasSubstr("the same name"));
  EXPECT_THAT(first_error(expanse().append("world.yaml", "maps: {overrides: {deep: {view: 9}}}")),
              HasSubstr("in its own file"));
  EXPECT_THAT(first_error(expanse().append("containers.yaml",
                                           "box: {at: {map: high, x: 0, y: 10001, z: 0}}")),
              HasSubstr("[0, 10001, 0] is not inside the map"));
}

TEST(SpaceMaps, LimitsOnRangesGrowWithTheLargestScale) {
  const std::string scout = "scout: {sight: 25000}";
  EXPECT_EQ(first_error(expanse().append("kinds.yaml", scout)), "no error");
  EXPECT_THAT(first_error(expanse().append("kinds.yaml", "scout: {sight: 25001}")),
              HasSubstr("sight"));
  EXPECT_THAT(first_error(Sketch().append("kinds.yaml", scout)), HasSubstr("sight"));
}

TEST(SpaceMaps, APlaceIsABallWithItsSpotsSpreadThroughIt) {
  const auto world = expanse().load();
  const PlaceRef ref = world->atlas.places.find("dock");
  const PlaceDef& dock = world->atlas.places[ref];
  EXPECT_TRUE(dock.covers({0, 500, 0}));
  EXPECT_FALSE(dock.covers({0, 501, 0}));
  EXPECT_FALSE(dock.covers({400, 400, 0}));
  EXPECT_FLOAT_EQ(dock.metres_outside({0, -800, 0}), 300);
  const PlaceSpots& spots = world->schedules.spots[ref.index];
  EXPECT_EQ(spots.points.at(spots.typed.at(0).second.first), Vec3(0, 300, 0));
  std::set<std::tuple<float, float, float>> distinct;
  for (const Vec3 point : spots.points) {
    EXPECT_TRUE(dock.covers(point));
    distinct.emplace(point.x, point.y, point.z);
  }
  EXPECT_EQ(distinct.size(), 32 + 1 + 16);
}

TEST(Flight, MoveToGoesStraightThereAtTheKindsSpeedAndFacesThatWay) {
  Stage stage(expanse());
  const RecordId ada = stage.join("Ada");
  ASSERT_EQ(stage.order(ada, command::MoveTo{{2000, 4000, -4000}}), Refusal::none);
  stage.run(10 - tick_seconds);
  EXPECT_TRUE(within(position(stage, ada), {1000, 2000, -2000}, 0.1F));
  EXPECT_TRUE(within(stage.mirror.at(ada).facing, Vec3{1, 2, -2} / 3.0F, 1e-4F));
  stage.run(10.1);
  EXPECT_EQ(position(stage, ada), Vec3(2000, 4000, -4000));
  EXPECT_EQ(stage.order(ada, command::MoveTo{{0, 10001, 0}}), Refusal::unreachable);
}

TEST(Flight, SteeringClimbsInSpaceAndSlidesAlongItsEdge) {
  Stage stage(expanse());
  const RecordId ada = join_at(stage, "Ada", {0, 9000, 0});
  ASSERT_EQ(stage.order(ada, command::Steer{{0, 4, 3}}), Refusal::none);
  stage.run(10 - tick_seconds);
  EXPECT_TRUE(within(position(stage, ada), {0, 10000, 1800}, 0.1F));
}

TEST(Flight, AGateIsPassedFromItsScaledReachAndNotFromBelowIt) {
  Stage stage(expanse());
  const RecordId ada = join_at(stage, "Ada", {3000, 7824, 0});
  const command::UsePortal up{stage.world->atlas.portals.find("deep#up")};
  EXPECT_EQ(stage.order(ada, up), Refusal::out_of_range);
  fly(stage, ada, {3000, 7825, 0});
  EXPECT_EQ(stage.order(ada, up), Refusal::none);
  stage.driver.settle();
  EXPECT_EQ(stage.map_of(ada), "high");
  EXPECT_EQ(position(stage, ada), Vec3(0, -9000, 0));
}

TEST(Flight, GatesJoinSpaceAndGroundWhereNobodyClimbs) {
  Sketch sketch = expanse();
  MapObject launch = portal({12, 12}, "deep", 700, 900);
  Stage stage(sketch.add(launch));
  const RecordId ada = join_at(stage, "Ada", {0, -1000, 0});
  ASSERT_EQ(stage.order(ada, command::UsePortal{stage.world->atlas.portals.find("deep#down")}),
            Refusal::none);
  stage.driver.settle();
  EXPECT_EQ(position(stage, ada), Vec3(10.5F, 0, 12.5F));
  EXPECT_EQ(stage.order(ada, command::Steer{{0, 1, 0}}), Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::Steer{{1, 9, 0}}), Refusal::none);
  EXPECT_EQ(stage.body(ada)->facing, Vec3(1, 0, 0));

  const Atlas& atlas = stage.world->atlas;
  const PortalRef back = atlas.maps[atlas.maps.find("field")].portals.back();
  stage.cross(ada, atlas.portals[back].name);
  EXPECT_EQ(stage.map_of(ada), "deep");
  EXPECT_EQ(position(stage, ada), Vec3(700, 0, 900));
}

TEST(Flight, AListenerAt5000MetresHearsAndOneAt5001DoesNot) {
  Stage stage(expanse());
  const Vec3 far_out{-15000, 1000, 14000};
  const RecordId ada = join_at(stage, "Ada", far_out);
  std::set<RecordId> within_earshot{ada};
  int number = 0;
  for (const Vec3 way : {Vec3{0, 1, 0}, {1, 0, 0}, {0, 0, -1}, {0.6F, -0.8F, 0}}) {
    within_earshot.insert(
        join_at(stage, "In" + std::to_string(++number), far_out + glm::round(way * 5000.0F)));
    join_at(stage, "Out" + std::to_string(number), far_out + way * 5001.0F);
  }
  std::set<RecordId> heard;
  stage.driver.observer = [&](SectorRef, const Outputs& outputs, const Changes&) {
    for (const ChatLine& line : outputs.frame.chat)
      heard.insert(line.hearers.begin(), line.hearers.end());
  };
  stage.send(ada, command::Chat{.channel = Channel::say, .text = "Mayday"});
  stage.run(0.1);
  EXPECT_EQ(heard, within_earshot);
}

TEST(Flight, ARadiusFindsExactlyThoseWithinItWhileShipsCrossCells) {
  Stage stage(expanse());
  Random random{7};
  const auto anywhere = [&] {
    return Vec3{random.between(-6e3F, 6e3F), random.between(-4e3F, 4e3F),
                random.between(-6e3F, 6e3F)};
  };
  std::vector<RecordId> ships;
  ships.reserve(20);
  for (int number = 0; number < 20; ++number) {
    ships.push_back(join_at(stage, "Ship" + std::to_string(number), anywhere()));
    stage.send(ships.back(), command::MoveTo{anywhere()});
  }
  const SectorState& state = state_of(stage, ships[0]);
  for (int tick = 0; tick < 300; ++tick) {
    stage.run(tick_seconds);
    // Each ship is just inside a radius that barely reaches its cell.
    for (const Body& ship : state.bodies) {
      Location centre = ship.location;
      centre.position[tick % 2 == 0 ? 0 : 2] += random.below(2) == 0 ? 4999.9F : -4999.9F;
      std::ptrdiff_t found = 0;
      state.neighbours.for_each_within(stage.world->atlas, state.bodies, centre, 5000,
                                       [&](const Body&) { ++found; });
      ASSERT_EQ(found, std::ranges::count_if(state.bodies, [&](const Body& other) {
                  return within(other.location.position, centre.position, 5000);
                }));
    }
  }
}

TEST(Flight, AShipWakesWellBeforeItComesIntoView) {
  Stage stage(with_spawn("buoy: {at: [8001, 0, 0]}"));
  const RecordId ada = join_at(stage, "Ada", {1300, 0, 0});
  stage.run(1);
  EXPECT_FALSE(stage.body(stage.monster()));
  fly(stage, ada, {1450, 0, 0});
  stage.run(0.1);
  EXPECT_TRUE(stage.body(stage.monster()));
}

TEST(Flight, ASpawnSpreadsAndItsShipsWanderInHeightToo) {
  Stage stage(with_spawn("cutter: {at: [0, 3000, 0], spread: 400, count: 12}"));
  stage.join("Ada");
  stage.run(30);
  std::set<float> homes;
  int climbed = 0;
  for (int nth = 0; nth < 12; ++nth) {
    const Body& ship = *stage.body(stage.monster(nth));
    homes.insert(ship.home.y);
    EXPECT_NEAR(ship.home.y, 3000, 400);
    EXPECT_TRUE(within(ship.location.position, ship.home, 501));
    climbed += std::abs(ship.location.position.y - ship.home.y) > 20 ? 1 : 0;
  }
  EXPECT_EQ(homes.size(), 12);
  EXPECT_GE(climbed, 8);
}

TEST(Flight, AShipNoticesByTrueDistanceChasesUpwardAndGivesUpAtItsLeash) {
  Stage stage(with_spawn("drone: {at: [0, -5000, 0]}"));
  const RecordId ada = join_at(stage, "Ada", {0, -1000, 0});
  const RecordId drone = stage.monster();
  stage.run(5);
  EXPECT_FALSE(stage.body(drone)->in_combat);
  fly(stage, ada, {0, -2600, 0});
  ASSERT_TRUE(stage.run_until([&] { return !stage.strikes.empty(); }, 10));
  EXPECT_LT(stage.body(drone)->location.position.y, -2600);
  EXPECT_GT(stage.body(drone)->facing.y, 0.9F);

  stage.send(ada, command::Steer{{0, 1, 0}});
  ASSERT_TRUE(stage.run_until([&] { return stage.body(drone)->state == BodyState::evading; }, 40));
  EXPECT_NEAR(position(stage, drone).y, 0, 150);
  EXPECT_TRUE(stage.run_until([&] { return position(stage, drone) == Vec3{0, -5000, 0}; }, 20));
}

TEST(Flight, ATimidShipFleesStraightDown) {
  Stage stage(with_spawn("skiff: {at: [0, -1000, 0]}"));
  stage.join("Ada");
  ASSERT_TRUE(stage.run_until([&] { return position(stage, stage.monster()).y <= -3000; }, 12));
  EXPECT_EQ(position(stage, stage.monster()).x, 0);
}

TEST(Flight, ALineAndAKnockBackFollowTheAimIntoTheThirdDimension) {
  Stage stage(
      with_spawn("a: {at: [0, 1000, 0], of: buoy}\n  b: {at: [0, 2500, 40], of: buoy}\n"
                 "  c: {at: [0, 0, 900], of: buoy}\n  d: {at: [0, -900, 0], of: buoy}"));
  const RecordId ada = stage.join("Ada");
  stage.run(0.1);
  ASSERT_EQ(stage.use(ada, "ray", stage.monster(0)), Refusal::none);
  std::set<RecordId> struck;
  for (const Strike& strike : stage.strikes) struck.insert(strike.target);
  EXPECT_EQ(struck, (std::set{stage.monster(0), stage.monster(1)}));
  ASSERT_EQ(stage.use(ada, "ram", stage.monster(0)), Refusal::none);
  EXPECT_TRUE(within(position(stage, stage.monster(0)), {0, 2000, 0}, 0.1F));
}

// The same world twice, once with a player who sees all of `deep`.
template <class Compare>
void near_and_far(const Sketch& sketch, Compare compare) {
  Stage unwatched(sketch);
  Stage watched(sketch);
  const Atlas& atlas = watched.world->atlas;
  for (const char* name : {"deep", "high"}) {
    const MapRef map = atlas.maps.find(name);
    watched.pin(map, Pin::As::near);
  }
  compare(watched, unwatched);
}

TEST(Flight, APatrolFliesItsRouteAlikeNearAndFar) {
  Sketch sketch = with_spawn(
      "beat: {at: [0, 0, 0]}\nroutes:\n"
      "  loop: {through: [[0, 0, 0], [0, 6000, 0], [5000, -3000, 2000]]}");
  sketch.append(
      "spawns.yaml",
      "beat: {kind: cutter, count: 2, patrol: {along: loop, formation: file, spacing: 300}}");
  near_and_far(sketch, [](Stage& near, Stage& far) {
    float highest_m = 0;
    for (int look = 0; look < 30; ++look) {
      near.run(5);
      far.run(5);
      const RecordId id = near.monster(1);
      ASSERT_TRUE(near.body(id) && !far.body(id));
      EXPECT_TRUE(within(position(near, id), position(far, id), 300)) << look;
      highest_m = std::max(highest_m, position(near, id).y);
    }
    EXPECT_GT(highest_m, 5000);
  });
}

TEST(Flight, ATravellerReachesAPlaceBeyondAGateInTheSameTimeNearAndFar) {
  Sketch sketch = expanse();
  sketch.append("roles.yaml", "courier: {}");
  sketch.append("people.csv", "name,kind,home,roles\nhal,hauler,dock,courier");
  sketch.append("schedules.csv", "role,from,to,place\ncourier,08:10,20:00,relay");
  sketch.append("world.yaml", "schedules: {stagger: 0s, spots: 1}");
  near_and_far(sketch, [](Stage& near, Stage& far) {
    for (Stage* stage : {&near, &far}) {
      const RecordId hal = stage->person("hal");
      // 10 s at the dock, 8,544 m to the gate and 16,613 m beyond it.
      stage->run(176);
      EXPECT_EQ(stage->map_of(hal), "high");
      EXPECT_NEAR(glm::distance(position(*stage, hal), Vec3{4000, 7000, -2000}), 257, 150);
      stage->run(4);
      EXPECT_EQ(position(*stage, hal), Vec3(4000, 7000, -2000));
      EXPECT_EQ(stage->body(hal) != nullptr, stage == &near);
    }
  });
}

TEST(Flight, FarShipsMeetByTrueDistance) {
  const auto is_attacked = [](const std::string& height) {
    Stage stage(with_spawn("hauler: {at: [0, 0, 0]}\n  raider: {at: [0, " + height + ", 0]}"));
    stage.run(20);
    return far::health_of(state_of(stage, stage.monster()), stage.monster(), stage.driver.time())
               .points < 5000;
  };
  EXPECT_TRUE(is_attacked("2990"));
  EXPECT_FALSE(is_attacked("3010"));
}

}  // namespace
}  // namespace yonder::test
