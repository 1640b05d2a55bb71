#include "sim/space/tile_terrain.h"

#include <gtest/gtest.h>

#include <array>
#include <limits>

#include "sim/core/random.h"
#include "tests/sim/space/drawn_grid.h"

namespace yonder::test {
namespace {

constexpr AreaMask wild_land = AreaMask{}.with(AreaKind::ground);
constexpr AreaMask water = AreaMask{}.with(AreaKind::water);

struct Ground {
  explicit Ground(const TileGrid& tiles)
      : grid(tiles), terrain(bake_terrain(tiles)), space(terrain->make_space()) {}
  PathStatus status(Vec3 from, Vec3 to, AreaMask areas = dry_land) const {
    return space->find_path(from, to, areas).status;
  }

  TileGrid grid;
  std::shared_ptr<const Terrain> terrain;
  std::unique_ptr<Space> space;
};

TEST(Path, PointAtFollowsTheCornersAndStopsAtTheEnds) {
  const Path path{.points = {{0, 0, 0}, {3, 0, 0}, {3, 0, 0}, {3, 0, 4}}};
  EXPECT_EQ(path.length_m(), 7);
  EXPECT_EQ(path.point_at(-1), Vec3(0, 0, 0));
  EXPECT_EQ(path.point_at(3), Vec3(3, 0, 0));
  EXPECT_EQ(path.point_at(5), Vec3(3, 0, 2));
  EXPECT_EQ(path.point_at(99), Vec3(3, 0, 4));
}

TEST(TileTerrain, ACorridorOfOneTileStaysOpen) {
  const Ground ground(drawn_grid({".#...", ".#.#.", "...#."}));
  const Path path = ground.space->find_path(at(0, 0), at(4, 2), dry_land);
  EXPECT_EQ(path.status, PathStatus::complete);
  EXPECT_EQ(path.points.size(), 6);
  EXPECT_LT(path.length_m(), 10);
  EXPECT_GT(path.steps, 1);
}

TEST(TileTerrain, NothingSlipsBetweenTwoCorners) {
  const Ground ground(drawn_grid({".#", "#."}));
  EXPECT_EQ(ground.status(at(0, 0), at(1, 1)), PathStatus::partial);
  EXPECT_FALSE(ground.space->in_sight(at(0, 0), at(1, 1)));
  EXPECT_LT(ground.space->move(at(0, 0), at(1, 1), dry_land).x, 1);
}

TEST(TileTerrain, WaterStopsWalkersButNotSight) {
  const Ground ground(drawn_grid({".~~.#."}));
  EXPECT_EQ(ground.status(at(0, 0), at(3, 0)), PathStatus::partial);
  EXPECT_EQ(ground.status(at(0, 0), at(3, 0), dry_land.with(AreaKind::water)),
            PathStatus::complete);
  EXPECT_EQ(ground.status(at(0, 0), at(2, 0), water), PathStatus::none);
  EXPECT_TRUE(ground.space->in_sight(at(0, 0), at(3, 0)));
  EXPECT_FALSE(ground.space->in_sight(at(0, 0), at(5, 0)));
}

TEST(TileTerrain, APartialPathEndsAsCloseAsItCan) {
  const Ground ground(drawn_grid({"..........#..", "..........#..", "..........#.."}));
  for (const Vec3 goal : {at(12, 2), at(10, 2) - Vec3(0.001, 0, 0)}) {
    const Path path = ground.space->find_path(at(0, 0), goal, dry_land);
    EXPECT_EQ(path.status, PathStatus::partial);
    EXPECT_TRUE(within(path.points.back(), {10, 0, 2.5}, 0.3F));
  }
}

TEST(TileTerrain, AGoalJustInsideAWallCountsAsReached) {
  const Ground ground(drawn_grid({"..##"}));
  EXPECT_EQ(ground.status(at(0, 0), {2.3, 0, 0.5}), PathStatus::complete);
  EXPECT_EQ(ground.status(at(0, 0), at(2, 0)), PathStatus::partial);
}

TEST(TileTerrain, AStepSlidesAlongAWall) {
  const Ground ground(drawn_grid({"###", "..."}));
  const Vec3 end = ground.space->move(at(0, 1), {2.5, 0, 0.5}, dry_land);
  EXPECT_EQ(end.x, 2.5);
  EXPECT_NEAR(end.z, 1, 0.01);
}

TEST(TileTerrain, WildPointsAreHarmless) {
  const Ground ground(drawn_grid({"...", ".#.", "..."}));
  using Limits = std::numeric_limits<float>;
  for (const float wild : {Limits::quiet_NaN(), Limits::infinity(), Limits::max(), -1e30F, 1e9F}) {
    const Vec3 point(wild, 0, -wild);
    EXPECT_EQ(ground.status(point, at(0, 0)), PathStatus::none);
    EXPECT_EQ(ground.status(at(0, 0), point), PathStatus::partial);
    EXPECT_EQ(ground.space->area_at(ground.space->move(at(0, 0), point, dry_land)),
              AreaKind::ground);
    EXPECT_EQ(ground.space->area_at(point), AreaKind::blocked);
    EXPECT_FALSE(ground.space->in_sight(at(0, 0), point));
    EXPECT_FALSE(ground.space->nearest_open(point, 100, dry_land));
  }
}

TEST(TileTerrain, AGridWithNoGroundBakesAndOneTooLargeIsRefused) {
  EXPECT_EQ(Ground(drawn_grid({"##"})).status(at(0, 0), at(1, 0)), PathStatus::none);
  EXPECT_THROW(bake_terrain(drawn_grid({std::string(5000, '.')})), std::runtime_error);
}

TileGrid random_grid(Random& random) {
  std::vector<std::string> rows(1 + random.below(30), std::string(1 + random.below(30), '.'));
  const float clutter = random.between(0.0F, 0.7F);
  const std::string_view things = random.below(2) == 0 ? "#" : "#~ss";
  for (std::string& row : rows)
    for (char& letter : row)
      if (random.unit() < clutter) letter = things[random.below(things.size())];
  return drawn_grid(rows, std::array{1.0F, 0.7F, 3.0F}[random.below(3)]);
}

// Often on a tile's edge or corner, where mistakes live.
Vec3 random_point(const TileGrid& grid, Random& random) {
  const Vec3 point = Vec3(random.unit(), 0, random.unit()) * Vec3(grid.columns, 0, grid.rows);
  return (random.below(2) == 0 ? point : glm::floor(point * 4.0F) / 4.0F) * grid.tile_m;
}

// The reference for every search: a flood over the tiles' sides.
bool joined(const TileGrid& grid, Tile from, Tile to, AreaMask areas) {
  std::vector<bool> seen(grid.tiles.size());
  for (std::vector<Tile> open{from}; !open.empty();) {
    const auto [x, z] = open.back();
    open.pop_back();
    if (!grid.is_open({x, z}, areas) || seen[grid.index_of({x, z})]) continue;
    seen[grid.index_of({x, z})] = true;
    open.insert(open.end(), {{x + 1, z}, {x - 1, z}, {x, z + 1}, {x, z - 1}});
  }
  return grid.has(to) && seen[grid.index_of(to)];
}

// Calls check(ground, from, to, areas) for many open pairs of points on many grids.
void for_random_pairs(const auto& check) {
  for (std::uint64_t seed = 0; seed < 300 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    const Ground ground(random_grid(random));
    for (int pair = 0; pair < 40; ++pair) {
      const AreaMask areas = std::array{dry_land, wild_land, water}[random.below(3)];
      const Vec3 from = random_point(ground.grid, random);
      const Vec3 to = random_point(ground.grid, random);
      if (areas.allows(ground.space->area_at(from))) check(ground, from, to, areas);
    }
  }
}

TEST(TileTerrain, APathIsCompleteExactlyWhenTheTilesAreJoined) {
  for_random_pairs([](const Ground& ground, Vec3 from, Vec3 to, AreaMask areas) {
    if (!areas.allows(ground.space->area_at(to))) return;
    const Path path = ground.space->find_path(from, to, areas);
    const bool complete = path.status == PathStatus::complete;
    ASSERT_EQ(complete,
              joined(ground.grid, ground.grid.tile_at(from), ground.grid.tile_at(to), areas));
    ASSERT_EQ(path.points.front(), from);
    ASSERT_EQ(path.points.back() == to, complete);
  });
}

TEST(TileTerrain, EveryPathCanBeWalked) {
  for_random_pairs([](const Ground& ground, Vec3 from, Vec3 to, AreaMask areas) {
    const Path path = ground.space->find_path(from, to, areas);
    Vec3 walker = from;
    for (int step = 0; step * 0.2 < path.length_m() + 1; ++step) {
      const Vec3 next = path.point_at(static_cast<float>(step) * 0.2F);
      ASSERT_TRUE(areas.allows(ground.space->area_at(next)));
      walker = ground.space->move(walker, next, areas);
    }
    ASSERT_EQ(walker, path.points.back());
  });
}

TEST(TileTerrain, APathDoesNotDependOnEarlierSearches) {
  for_random_pairs([](const Ground& ground, Vec3 from, Vec3 to, AreaMask areas) {
    const Path used = ground.space->find_path(from, to, areas);
    const Path fresh = ground.terrain->make_space()->find_path(from, to, areas);
    ASSERT_EQ(used.points, fresh.points);
    ASSERT_EQ(used.steps, fresh.steps);
  });
}

TEST(TileTerrain, NoStepLeavesItsGroundOrGainsDistance) {
  for_random_pairs([](const Ground& ground, Vec3 from, Vec3 to, AreaMask areas) {
    const Vec3 end = ground.space->move(from, to, areas);
    ASSERT_TRUE(joined(ground.grid, ground.grid.tile_at(from), ground.grid.tile_at(end), areas));
    ASSERT_LE(glm::distance(from, end), glm::distance(from, to) + 0.02 * ground.grid.tile_m);
  });
}

TEST(TileTerrain, SightIsMutual) {
  for_random_pairs([](const Ground& ground, Vec3 from, Vec3 to, AreaMask) {
    ASSERT_EQ(ground.space->in_sight(from, to), ground.space->in_sight(to, from));
  });
}

TEST(TileTerrain, NoOpenTileIsNearerThanTheNearestOpenPoint) {
  for_random_pairs([](const Ground& ground, Vec3, Vec3 point, AreaMask areas) {
    const Vec3 nearest = ground.space->nearest_open(point, 1000, areas).value();
    ASSERT_TRUE(areas.allows(ground.space->area_at(nearest)));
    for (int at = 0; at < std::ssize(ground.grid.tiles); ++at) {
      const Tile tile{at % ground.grid.columns, at / ground.grid.columns};
      if (!ground.grid.is_open(tile, areas)) continue;
      ASSERT_LE(glm::distance(point, nearest),
                glm::distance(point, ground.grid.clamp_into(tile, point, 0.01F)));
    }
  });
}

}  // namespace
}  // namespace yonder::test
