// Avoidance on ground that has only what every Space must have.
#include <gtest/gtest.h>

#include "sim/space/survey.h"
#include "tests/sim/crowds/yard.h"

namespace yonder::test {
namespace {

// Floors at any height, each a strip from z = 0 to 4. Between x = 10 and 13 is a gap, which paths
// jump.
class Gallery final : public Space {
 public:
  Path find_path(Vec3 from, Vec3 to, AreaMask) override {
    if (from.x > 10 || to.x < 13) return {PathStatus::complete, {from, to}};
    return {PathStatus::complete, {from, {10, from.y, 2}, {13, from.y, 2}, to}};
  }
  Vec3 move(Vec3 from, Vec3 to, AreaMask) override {
    return {from.x < 11.5F ? std::min(to.x, 10.0F) : std::max(to.x, 13.0F), from.y,
            std::clamp(to.z, 0.0F, 4.0F)};
  }
  bool in_sight(Vec3, Vec3) override { return true; }
  AreaKind area_at(Vec3) override { return AreaKind::ground; }
  std::optional<Vec3> nearest_open(Vec3 point, float, AreaMask) override { return point; }
};

class Galleries final : public Terrain {
 public:
  Box bounds() const override { return {}; }
  Survey survey() const override { return {}; }
  std::unique_ptr<Space> make_space() const override { return std::make_unique<Gallery>(); }
};

class AnyGround : public testing::Test {
 protected:
  Galleries galleries;
  Yard yard{yard_world(open_ground(4, 4)), &galleries};
};

TEST_F(AnyGround, WallsAreFoundByTryingSteps) {
  std::vector<NearWall> walls;
  Gallery().add_walls({5, 0, 0.25F}, 0.4F, 1, dry_land, walls);
  ASSERT_EQ(walls.size(), 1);
  EXPECT_EQ(walls[0].away, Vec3(0, 0, 1));
  EXPECT_FLOAT_EQ(walls[0].room_m, 0.25F);
}

TEST_F(AnyGround, ThoseOnDifferentFloorsIgnoreEachOther) {
  yard.add("walker", {1, 0, 2}, Vec3{9, 0, 2});
  yard.add("walker", {9, 2, 2}, Vec3{1, 2, 2});
  yard.add("walker", {1, 6, 2}, Vec3{9, 6, 2});
  yard.add("walker", {9, 7, 2}, Vec3{1, 7, 2});
  yard.run(10);
  EXPECT_NEAR(yard.walked_m[0] + yard.walked_m[1], 16, 0.001);
  EXPECT_GT(yard.walked_m[2] + yard.walked_m[3], 16.05F);
}

TEST_F(AnyGround, ACrowdJumpsAGapAlongItsLink) {
  for (int nth = 0; nth < 12; ++nth) {
    const Vec3 start(1 + nth / 3, 0, 1 + nth % 3);
    yard.add("walker", start, start + Vec3{20, 0, 0});
  }
  for (int tick = 0; tick < 600; ++tick) {
    yard.tick();
    for (const Body& body : yard.bodies) {
      const Vec3 at = body.location.position;
      ASSERT_TRUE(at.x <= 10 || at.x >= 13 || std::abs(at.z - 2) < 0.03F);
    }
  }
  EXPECT_EQ(yard.arrivals, 12);
  EXPECT_LT(yard.fastest, 1.01F);
}

}  // namespace
}  // namespace yonder::test
