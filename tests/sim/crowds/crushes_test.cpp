// Crowds get through by avoidance alone: nobody overlaps, and nobody needs to squeeze.
#include <gtest/gtest.h>

#include "sim/core/angles.h"
#include "sim/core/random.h"
#include "tests/sim/crowds/yard.h"

namespace yonder::test {
namespace {

void expect_all_arrive_untouched(Yard& yard, double most_seconds) {
  EXPECT_LT(yard.run(most_seconds), most_seconds);
  EXPECT_EQ(yard.arrivals, yard.bodies.size());
  EXPECT_GT(yard.closest, 0.99F);
  EXPECT_LT(yard.fastest, 1.01F);
  EXPECT_EQ(yard.squeezes, 0);
  EXPECT_EQ(yard.off_ground, 0);
}

// Ranks of five, a little out of line, each bound for its mirror image about x = 20.
void add_ranks(Yard& yard, Random& random, int count, bool from_the_west) {
  for (int nth = 0; nth < count; ++nth) {
    const int rank = nth / 5;
    const float back_m = 7 + 1.3F * static_cast<float>(rank) + random.between(-0.2F, 0.2F);
    const float z = 3 + 2 * static_cast<float>(nth % 5) + random.between(-0.5F, 0.5F);
    const float east_m = from_the_west ? -back_m : back_m;
    yard.add("walker", {20 + east_m, 0, z}, Vec3{20 - east_m, 0, z});
  }
}

// A wall of that thickness about x = 20, with one way through it.
std::vector<std::string> wall_with_gap(int thickness, int gap) {
  std::vector<std::string> rows = open_ground(40, 14);
  for (int z = 0; z < 14; ++z)
    if (z < 6 || z >= 6 + gap) rows[z].replace(20 - thickness / 2, thickness, thickness, '#');
  return rows;
}

class Crush : public testing::TestWithParam<int> {
 protected:
  Random random{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(Crush, FiftyGetThroughADoorOfOneMetre) {
  Yard yard(yard_world(wall_with_gap(1, 1)));
  add_ranks(yard, random, 50, /*from_the_west=*/true);
  expect_all_arrive_untouched(yard, 60);
}

TEST_P(Crush, TwoCrowdsPassInACorridorOfThreeMetres) {
  Yard yard(yard_world(wall_with_gap(12, 3)));
  add_ranks(yard, random, 25, /*from_the_west=*/true);
  add_ranks(yard, random, 25, /*from_the_west=*/false);
  expect_all_arrive_untouched(yard, 60);
}

TEST_P(Crush, TwoCrowdsThatMeetInOneDoorAllGetThroughInTheEnd) {
  Yard yard(yard_world(wall_with_gap(1, 1)));
  add_ranks(yard, random, 15, /*from_the_west=*/true);
  add_ranks(yard, random, 15, /*from_the_west=*/false);
  EXPECT_LT(yard.run(90), 90);
  EXPECT_EQ(yard.arrivals, 30);
}

TEST_P(Crush, ShipsSwapAcrossABall) {
  Yard yard(yard_world(open_ground(4, 4)));
  while (yard.bodies.size() < 60) {
    const Vec3 way{random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F),
                   random.between(-1.0F, 1.0F)};
    const Vec3 start = glm::normalize(way) * 1500.0F;
    const auto is_close = [&](const Body& it) {
      return within(it.location.position, start, 200) || within(it.location.position, -start, 200);
    };
    if (std::ranges::none_of(yard.bodies, is_close)) yard.add("ship", start, -start);
  }
  expect_all_arrive_untouched(yard, 20);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Crush, testing::Range(1, 4));

TEST(Circle, TwoHundredAndFiftySwapAcrossIt) {
  Yard yard(yard_world(open_ground(100, 100)));
  const Vec3 middle{50, 0, 50};
  for (int nth = 0; nth < 250; ++nth) {
    const Vec3 spoke = turned({45, 0, 0}, nth * 360.0 / 250);
    yard.add("walker", middle + spoke, middle - spoke);
  }
  expect_all_arrive_untouched(yard, 90);
}

}  // namespace
}  // namespace yonder::test
