#include "sim/space/clearance.h"

#include <gtest/gtest.h>

#include <limits>

#include "sim/core/random.h"

namespace yonder::test {
namespace {

TileGrid speckled_grid(Random& random, float tile_m) {
  TileGrid grid{40, 30, tile_m, std::vector(1200, AreaKind::ground)};
  for (int speck = 0; speck < 12; ++speck)
    grid.tiles[random.below(grid.tiles.size())] =
        speck % 2 == 0 ? AreaKind::blocked : AreaKind::safe;
  return grid;
}

TEST(Clearance, CallsNothingPlainThatHasOtherGroundOrLeavesTheGrid) {
  Random random{1};
  int plain = 0;
  for (const float tile_m : {0.3F, 1.0F, 2.5F}) {
    const TileGrid grid = speckled_grid(random, tile_m);
    const Clearance clearance(grid);
    // In quarters of a tile, so that many lie on an edge.
    const auto roll = [&](std::int64_t low, std::int64_t high) {
      return static_cast<float>(random.between(4 * low, 4 * high)) * tile_m / 4;
    };
    for (int trial = 0; trial < 20'000; ++trial) {
      const Vec3 one{roll(-1, 41), 0, roll(-1, 31)};
      const Vec3 other = one + Vec3{roll(-6, 6), 0, roll(-6, 6)};
      if (!clearance.is_plain_between(one, other)) continue;
      ++plain;
      const Tile first = grid.tile_at(glm::min(one, other));
      const Tile last = grid.tile_at(glm::max(one, other));
      for (std::int32_t row = first.row; row <= last.row; ++row)
        for (std::int32_t column = first.column; column <= last.column; ++column)
          ASSERT_EQ(grid.at({column, row}), AreaKind::ground) << "trial " << trial;
    }
  }
  EXPECT_GT(plain, 15'000);
}

TEST(Clearance, ACornerThatIsNotFiniteIsNotPlain) {
  const TileGrid grid{9, 9, 1, std::vector(81, AreaKind::ground)};
  const Clearance clearance(grid);
  const float endless = std::numeric_limits<float>::infinity();
  EXPECT_TRUE(clearance.is_plain_between({4, 0, 4}, {5, 0, 4}));
  EXPECT_FALSE(clearance.is_plain_between({4, 0, 4}, {endless, 0, 4}));
  EXPECT_FALSE(clearance.is_plain_between({-endless, 0, 4}, {endless, 0, 4}));
}

}  // namespace
}  // namespace yonder::test
