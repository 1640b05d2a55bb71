#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "sim/core/random.h"
#include "sim/movement/movement.h"
#include "sim/state/leash.h"
#include "tests/sim/crowds/yard.h"

namespace yonder::test {
namespace {

class Meeting : public testing::Test {
 protected:
  static constexpr Vec3 west{2, 0, 10};
  static constexpr Vec3 middle{10, 0, 10};
  static constexpr Vec3 east{18, 0, 10};

  // How far each ever is from the line between west and east.
  std::vector<float> swerves_m() {
    std::vector<float> most(yard.bodies.size());
    for (int tick = 0; tick < 200; ++tick) {
      yard.tick();
      for (std::size_t who = 0; who < most.size(); ++who)
        most[who] = std::max(most[who], std::abs(yard.at(who).z - middle.z));
    }
    return most;
  }

  Yard yard{yard_world(open_ground(20, 20))};
};

TEST_F(Meeting, EqualsShareTheAvoiding) {
  yard.add("walker", west, east);
  yard.add("walker", east, west);
  for (const float swerve_m : swerves_m()) EXPECT_NEAR(swerve_m, 0.45, 0.15);
  EXPECT_EQ(yard.arrivals, 2);
  EXPECT_GT(yard.closest, 0.99F);
}

TEST_F(Meeting, TheLowerGivesWayToTheHigher) {
  yard.add("noble", west, east);
  yard.add("walker", east, west);
  yard.add("walker", middle);
  EXPECT_LT(swerves_m()[0], 0.1F);
  EXPECT_EQ(yard.arrivals, 2);
  EXPECT_GT(yard.closest, 0.99F);
}

TEST_F(Meeting, AWalkerGoesRoundAnEqualWhoStands) {
  yard.add("walker", west, east);
  const std::size_t stander = yard.add("walker", middle);
  EXPECT_LT(yard.run(10), 6);
  EXPECT_EQ(yard.at(stander), middle);
  EXPECT_GT(yard.closest, 0.99F);
}

TEST_F(Meeting, APlayerIsNeverTurnedAndOthersMakeWay) {
  yard.send(yard.add("walker", west, RecordType::player), east);
  yard.add("noble", east, west);
  yard.add("noble", middle - Vec3{3, 0, 0});
  EXPECT_EQ(swerves_m()[0], 0);
  EXPECT_EQ(yard.at(0), east);
  EXPECT_GT(yard.closest, 0.95F);
}

TEST_F(Meeting, NobodyGivesAwayAStealthedPlayer) {
  const std::size_t thief = yard.add("walker", middle, RecordType::player);
  yard.bodies[thief].vitals.traits = Traits{}.with(Trait::stealthed);
  yard.add("walker", west, east);
  EXPECT_EQ(swerves_m()[1], 0);
}

TEST_F(Meeting, AKindThatAvoidsNobodyIsAvoided) {
  yard.add("oaf", west, east);
  yard.add("walker", east, west);
  EXPECT_EQ(swerves_m()[0], 0);
  EXPECT_GT(yard.closest, 0.99F);
}

TEST_F(Meeting, OneWhoSteersDodgesAndKeepsItsHeading) {
  const std::size_t runner = yard.add("walker", west);
  yard.add("oaf", middle);
  movement::start(yard.now, yard.spaces, yard.bodies[runner], intent::Steer{{1, 0, 0}});
  yard.run(5);
  EXPECT_GT(yard.at(runner).x, 15);
  EXPECT_EQ(yard.bodies[runner].facing, Vec3(1, 0, 0));
  EXPECT_GT(yard.closest, 0.99F);
}

TEST_F(Meeting, ThoseOnOnePointPartAndComeToRest) {
  for (int nth = 0; nth < 6; ++nth) yard.add("walker", middle);
  swerves_m();
  yard.closest = INFINITY;
  const std::vector<float> walked_m = yard.walked_m;
  swerves_m();
  EXPECT_GT(yard.closest, 0.98F);
  EXPECT_EQ(yard.walked_m, walked_m);
}

TEST_F(Meeting, ThoseWithOneGoalGatherRoundIt) {
  for (int nth = 0; nth < 18; ++nth) yard.add("walker", Vec3(2, 0, 1 + nth), middle);
  EXPECT_LT(yard.run(15), 15);
  for (const Body& body : yard.bodies) EXPECT_TRUE(within(body.location.position, middle, 3.5F));
  EXPECT_GT(yard.closest, 0.99F);
}

TEST_F(Meeting, NobodyIsShovedOffItsLeash) {
  const std::size_t held = yard.add("tethered", middle);
  yard.bodies[held].home = middle - Vec3{0, 0, 1.9F};
  yard.send(yard.add("walker", west - Vec3{0, 0, 0.2F}, RecordType::player),
            east - Vec3{0, 0, 0.2F});
  swerves_m();
  EXPECT_GT(yard.walked_m[held], 0);
  EXPECT_EQ(metres_past_leash(*yard.world, yard.bodies[held], yard.at(held)), 0);
}

TEST_F(Meeting, ADodgeDoesNotEndAWalkAtTheHardLimit) {
  const Vec3 goal = middle + Vec3{1.2F, 0, 0};
  const std::size_t held = yard.add("tethered", middle - Vec3{1.2F, 0, 0}, goal);
  yard.bodies[held].home = middle - Vec3{0, 0, 2.6F};
  yard.add("oaf", middle - Vec3{0, 0, 0.3F});
  yard.run(15);
  EXPECT_FALSE(yard.bodies[held].engagement.at_limit);
  EXPECT_TRUE(within(yard.at(held), goal, 0.5F));
}

TEST(Passage, APlayerCannotBarItForEver) {
  Yard yard(yard_world({"............"}));
  yard.add("walker", {6, 0, 0.5F}, RecordType::player);
  yard.add("walker", {1, 0, 0.5F}, Vec3{11, 0, 0.5F});
  yard.run(5);
  EXPECT_GT(yard.closest, 0.99F);
  yard.run(10);
  EXPECT_EQ(yard.arrivals, 1);
  EXPECT_EQ(yard.walked_m[0], 0);
}

TEST(Passage, ADodgerKeepsItsRadiusFromTheWall) {
  Yard yard(yard_world(open_ground(20, 3)));
  yard.add("oaf", {18, 0, 1.1F}, Vec3{2, 0, 1.1F});
  const std::size_t dodger = yard.add("walker", {2, 0, 0.6F}, Vec3{18, 0, 0.6F});
  for (int tick = 0; tick < 200; ++tick) {
    yard.tick();
    ASSERT_GT(yard.at(dodger).z, 0.39F);
  }
  EXPECT_EQ(yard.arrivals, 2);
}

RC_GTEST_PROP(Clutter, EverybodyStopsOnOpenGroundAndNobodyOutrunsItsKind, (std::uint64_t seed)) {
  static const std::shared_ptr<const World> world = yard_world({"....#.....",  //
                                                                ".##.#.~~..",  //
                                                                ".#....~~..",  //
                                                                ".#.##...#.",  //
                                                                "...#..#.#.",  //
                                                                ".~~#..#..."});
  Random random{seed};
  Yard yard(world);
  const auto open_point = [&] {
    const Vec3 point{random.between(0.0F, 10.0F), 0, random.between(0.0F, 6.0F)};
    return yard.spaces[world->atlas.maps.find("yard")].nearest_open(point, 10, dry_land).value();
  };
  for (int nth = 0; nth < 8; ++nth) {
    const std::size_t who = yard.add(nth % 4 == 0 ? "noble" : "walker", open_point());
    if (nth > 1) yard.send(who, open_point());
  }
  RC_ASSERT(yard.run(90) < 90);
  RC_ASSERT(yard.off_ground == 0);
  RC_ASSERT(yard.fastest < 1.01F);
}

}  // namespace
}  // namespace yonder::test
