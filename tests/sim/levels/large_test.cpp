// A map 4 km a side, with more polygons than one of Detour's searches has nodes.
#include <gtest/gtest.h>

#include "sim/core/random.h"
#include "sim/space/survey.h"
#include "tests/sim/levels/blocks.h"

namespace yonder::test {
namespace {

constexpr float realm_m = 4000;

// A plain with a ruined wall in every 25 m square. Three long walls make the way from one corner to
// the other wind over all of it, and a fourth shuts off the far end.
Blocks ruined_plain() {
  Blocks blocks;
  blocks.voxel_m = 2;
  blocks.floor(0, 0, realm_m, realm_m);
  Random random{1};
  for (int row = 0; row < 158; ++row) {
    for (int column = 0; column < 158; ++column) {
      const float x = static_cast<float>(column) * 25 + random.between(10.0F, 14.0F);
      const float z = static_cast<float>(row) * 25 + random.between(10.0F, 14.0F);
      blocks.wall(x, z, x + random.between(0.0F, 6.0F), z + random.between(0.0F, 6.0F));
    }
  }
  blocks.wall(1000, 0, 1000, 3900).wall(2000, 100, 2000, realm_m).wall(3000, 0, 3000, 3900);
  return blocks.wall(3960, 0, 3960, realm_m);
}

TEST(LargeLevel, IsCrossedInSlicesWithinDetoursLimits) {
  const Baked level(ruined_plain());
  const std::size_t polygons = level.terrain->survey().polygons.size();
  EXPECT_GT(polygons, 65'535U);
  const Vec3 from{5, 0, 5};
  const Vec3 to{3925, 0, 5};

  const Path whole = level.path(from, to);
  ASSERT_EQ(whole.status, PathStatus::complete);
  const float least_m = 2 * std::hypot(960.0F, 3895.0F) + 2 * std::hypot(1000.0F, 3800.0F);
  EXPECT_GT(whole.length_m(), least_m * 0.99F);
  EXPECT_LT(whole.length_m(), least_m * 1.15F);
  for (std::size_t at = 1; at < whole.points.size(); ++at)
    ASSERT_TRUE(level.space->in_sight(whole.points[at - 1], whole.points[at])) << at;

  const Path begun = level.space->begin_path(from, to, dry_land);
  ASSERT_EQ(begun.status, PathStatus::complete);
  EXPECT_GT(begun.rough, 10);
  EXPECT_LT(begun.steps, 3000);
  EXPECT_EQ(begun.points.back(), whole.points.back());
  for (auto waypoint = begun.points.end() - begun.rough; waypoint != begun.points.end();
       ++waypoint) {
    const Path slice = level.path(waypoint[-1], *waypoint);
    EXPECT_EQ(slice.status, PathStatus::complete);
    EXPECT_LT(slice.steps, 5000);
  }

  const Path shut_off = level.space->begin_path(from, {3990, 0, 2000}, dry_land);
  EXPECT_EQ(shut_off.status, PathStatus::partial);
  EXPECT_TRUE(within(shut_off.points.back(), {3960, 0, 2000}, 100));
  EXPECT_LT(shut_off.steps, 3000);

  RecordProperty("polygons", static_cast<int>(polygons));
  RecordProperty("percent_of_least", static_cast<int>(100 * whole.length_m() / least_m));
  RecordProperty("steps_whole", whole.steps);
  RecordProperty("steps_begun", begun.steps);
}

}  // namespace
}  // namespace yonder::test
