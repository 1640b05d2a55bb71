#include <gtest/gtest.h>

#include <algorithm>

#include "sim/core/random.h"
#include "sim/space/survey.h"
#include "sim/tactics/squares.h"
#include "tests/sim/levels/blocks.h"

namespace yonder::test {
namespace {

// A floor of 30 by 20 m. A deck lies 4 m above its east end, and a ramp leads up along its north.
Blocks two_storeys() {
  Blocks blocks;
  blocks.floor(0, 0, 30, 20).floor(20, 0, 30, 20, 4);
  return blocks.face({10, 0, 0}, {10, 0, 4}, {20, 4, 4}, {20, 4, 0});
}

// The same floor, parted at x = 15 by a wall with a gap from z = 8 to 9.6.
Blocks two_rooms() {
  Blocks blocks;
  return blocks.floor(0, 0, 30, 20).wall(15, 0, 15, 8).wall(15, 9.6F, 15, 20);
}

TEST(LevelPaths, ClimbToTheFloorAboveAndKeepToTheGround) {
  const Baked level(two_storeys());
  const Path path = level.path({25, 0, 15}, {25, 4, 15});
  ASSERT_EQ(path.status, PathStatus::complete);
  EXPECT_GT(path.length_m(), 35);
  EXPECT_NEAR(path.points.front().y, 0, 0.01);
  EXPECT_NEAR(path.points.back().y, 4, 0.06);
  for (int step = 0; step < 200; ++step) {
    const Vec3 point = path.point_at(path.length_m() * static_cast<float>(step) / 200);
    const std::optional<Vec3> floor = level.space->nearest_open(point, 0.05F, dry_land);
    ASSERT_TRUE(floor) << step;
    EXPECT_NEAR(floor->y, point.y, 0.2) << step;
  }
}

TEST(LevelPaths, EndAsNearAsTheyCanWhenThereIsNoWay) {
  const Baked level(Blocks().floor(0, 0, 30, 20).wall(15, 0, 15, 20));
  const Path path = level.path({2, 0, 2}, {20, 0, 10});
  EXPECT_EQ(path.status, PathStatus::partial);
  EXPECT_FALSE(path.barred);
  EXPECT_TRUE(within(path.points.back(), {14.4F, 0, 10}, 0.4F));
  EXPECT_EQ(level.path({-9, 0, 2}, {2, 0, 2}).status, PathStatus::none);
  for (const float wild : {NAN, INFINITY, 1e30F}) {
    EXPECT_EQ(level.path({2, 0, 2}, Vec3{wild}).status, PathStatus::partial);
    EXPECT_EQ(level.path(Vec3{wild}, {2, 0, 2}).status, PathStatus::none);
    EXPECT_LT(level.space->move({2, 0, 2}, Vec3{wild}, dry_land).x, 15);
  }
}

TEST(LevelPaths, EachSizeHasItsOwn) {
  Blocks blocks = two_rooms();
  blocks.floor(0, 12, 8, 20, 2.2F).sizes = {{0.4F, 1.8F}, {0.4F, 3}, {1, 3}};
  const Baked level(blocks);
  const auto reaches = [&](AgentSize size, Vec3 goal) {
    return level.path({4, 0, 4}, goal, size.given_to(dry_land)).status == PathStatus::complete;
  };
  EXPECT_TRUE(reaches({0.3F, 1}, {3, 0, 17}));
  EXPECT_FALSE(reaches({0.3F, 2}, {3, 0, 17}));
  EXPECT_TRUE(reaches({0.3F, 2}, {25, 0, 4}));
  EXPECT_FALSE(reaches({0.5F, 1}, {25, 0, 4}));
}

TEST(LevelPaths, WeighAreasByTheirCosts) {
  Blocks blocks;
  blocks.floor(0, 0, 30, 20).areas = {{{{12, -1, 0}, {18, 1, 14}}, AreaKind::water}};
  const AreaMask swimmer = dry_land.with(AreaKind::water);
  const auto wades = [&](float cost, AreaMask areas) {
    blocks.costs.at(static_cast<std::size_t>(AreaKind::water)) = cost;
    const Baked level(blocks);
    const Path path = level.path({5, 0, 5}, {25, 0, 5}, areas);
    EXPECT_EQ(path.status, PathStatus::complete);
    return level.space->area_at(path.point_at(path.length_m() / 2)) == AreaKind::water;
  };
  EXPECT_TRUE(wades(1.5F, swimmer));
  EXPECT_FALSE(wades(10, swimmer));
  EXPECT_FALSE(wades(1.5F, dry_land));
}

TEST(LevelLinks, OneWayIsGoneOnlyThatWayEvenFromItsMiddle) {
  Blocks blocks = two_storeys();
  blocks.links = {{{21, 4, 15}, {18, 0, 15}, false}};
  const Baked level(blocks);
  EXPECT_LT(level.path({25, 4, 15}, {15, 0, 15}).length_m(), 13);
  EXPECT_GT(level.path({15, 0, 15}, {25, 4, 15}).length_m(), 25);
  const NavmeshLink link = level.terrain->survey().links.at(0);
  const Vec3 middle = (link.from + link.to) / 2.0F;
  EXPECT_TRUE(level.space->is_on_link(middle, link.to, dry_land));
  EXPECT_FALSE(level.space->is_on_link({15, 0, 15}, link.to, dry_land));
  const Path back = level.path(middle, {25, 4, 15});
  ASSERT_EQ(back.status, PathStatus::complete);
  EXPECT_EQ(back.points.at(1), link.to);
}

TEST(LevelLinks, ALadderMayBeUprightAndALeapLongerThanAPatch) {
  Blocks blocks;
  blocks.floor(0, 0, 10, 10).floor(0, 0, 10, 10, 5).floor(40, 0, 50, 10);
  blocks.links = {{{5, 0, 5}, {5, 5, 5}}, {{9, 5, 5}, {41, 0, 5}}};
  const Baked level(blocks);
  EXPECT_EQ(level.path({2, 0, 2}, {45, 0, 5}).status, PathStatus::complete);
  EXPECT_EQ(level.path({45, 0, 5}, {2, 0, 2}).status, PathStatus::complete);
}

TEST(LevelBarriers, StopPathsStepsLinksAndSightInOneSpaceOnly) {
  Blocks blocks = two_rooms();
  blocks.barriers = {{{{14.9F, -0.5F, 8}, {15.1F, 3, 9.6F}}}};
  blocks.links = {{{12, 0, 8.8F}, {18, 0, 8.8F}}};
  const Baked level(blocks);
  const Vec3 west{10, 0, 8.8F};
  const Vec3 east{20, 0, 8.8F};
  for (const bool closed : {false, true, false, true}) {
    level.space->set_closed({closed});
    EXPECT_EQ(level.path(west, east).status == PathStatus::partial, closed);
    EXPECT_EQ(level.path(west, east).barred, closed);
    EXPECT_EQ(level.space->move(west, east, dry_land).x < 15, closed);
    EXPECT_EQ(level.space->in_sight(west, east), !closed);
  }
  EXPECT_EQ(level.terrain->make_space()->find_path(west, east, dry_land).status,
            PathStatus::complete);
}

TEST(LevelSight, PassesOverWhatIsLowAndThroughGlassButNoFloor) {
  Blocks blocks = two_storeys();
  const Baked level(blocks.wall(3, 10, 3, 20, 1).wall(6, 10, 6, 20, 3, AreaKind::low));
  EXPECT_TRUE(level.space->in_sight({1, 0, 15}, {9, 0, 15}));
  EXPECT_LT(level.space->move({4.5F, 0, 15}, {9, 0, 15}, dry_land).x, 6);
  EXPECT_FALSE(level.space->in_sight({25, 0, 15}, {25, 4, 15}));
  EXPECT_FALSE(level.space->in_sight({25, 0, 10}, {25, 4, 10})) << "between two triangles";
  EXPECT_TRUE(level.space->in_sight({10, 0, 15}, {21, 4, 15}));
}

TEST(LevelSteps, NeverLeaveTheFloorPassAWallOrGainSpeed) {
  Blocks blocks = two_storeys();
  const Baked level(blocks.wall(5, 0, 5, 20));
  Random random{7};
  Vec3 here{8, 0, 2};
  Vec3 way{0.3F, 0, 0};
  float highest_m = 0;
  for (int step = 0; step < 20'000; ++step) {
    if (step % 60 == 59) way = {random.between(-0.4F, 0.4F), 0, random.between(-0.4F, 0.4F)};
    const Vec3 next = level.space->move(here, here + way, dry_land);
    ASSERT_LE(glm::length(Vec3(1, 0, 1) * (next - here)), glm::length(way) + 0.03F) << step;
    ASSERT_LT(std::abs(next.y - here.y), 0.6F) << step;
    ASSERT_GT(next.x, 5);
    ASSERT_TRUE(level.space->nearest_open(next, 0, dry_land)) << step;
    here = next;
    highest_m = std::max(highest_m, here.y);
  }
  EXPECT_GT(highest_m, 3.9F);
}

TEST(LevelInfluence, SpreadsUpARampAndNotThroughAFloor) {
  const Baked level(two_storeys());
  const InfluenceMap map{.has_storeys = true};
  tactics::SquareWalk walk(*level.space, map, dry_land, {25, 0, 15},
                           [](Vec3 from, Vec3 to) { return glm::distance(from, to); });
  std::optional<tactics::SquareWalk::Step> step = walk.next();
  while (step && step->square != map.square_at({25, 4, 15})) step = walk.next();
  ASSERT_TRUE(step);
  EXPECT_GT(step->cost, 35);
}

}  // namespace
}  // namespace yonder::test
