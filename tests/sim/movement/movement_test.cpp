#include <gtest/gtest.h>

#include <cmath>

#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

TEST(Movement, APlayerRunsRoundAWallToThePointAskedFor) {
  Stage stage(Sketch().paint('#', {15, 4, 1, 20}));
  const RecordId ada = stage.join("Ada");
  const GameTime start = stage.driver.time();
  stage.walk(ada, 20, 12);
  EXPECT_TRUE(within(stage.location(ada).position, {20, 0, 12}, 0.01F));
  EXPECT_GT(stage.world->calendar.real_seconds_in(stage.driver.time() - start), 18.0 / 5);
}

TEST(Movement, SteeringSlidesAlongAWallUntilStopped) {
  Stage stage(Sketch().paint('#', {15, 0, 1, 24}));
  const RecordId ada = stage.join("Ada");
  stage.order(ada, command::Steer{{3e38F, 0, 1e38F}});
  stage.run(3);
  stage.order(ada, command::Stop{});
  const Vec3 stopped = stage.location(ada).position;
  stage.run(1);
  EXPECT_EQ(stage.location(ada).position, stopped);
  EXPECT_NEAR(stopped.x, 14.75, 0.25);
  EXPECT_GT(stopped.z, 16);
}

TEST(Movement, AnImpossibleMoveIsRefusedAndTheWalkGoesOn) {
  Stage stage(Sketch().paint('#', {60, 0, 1, 24}).paint('~', {20, 0, 6, 6}));
  const RecordId ada = stage.join("Ada");
  stage.order(ada, command::MoveTo{{30, 0, 12}});
  EXPECT_EQ(stage.order(ada, command::MoveTo{{NAN, 0, 1}}), Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::Steer{{0, 1, 0}}), Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::Steer{{INFINITY, 0, 0}}), Refusal::malformed);
  EXPECT_EQ(stage.order(ada, command::MoveTo{{70, 0, 12}}), Refusal::unreachable);
  EXPECT_EQ(stage.order(ada, command::MoveTo{{23, 0, 2}}), Refusal::unreachable);
  EXPECT_EQ(stage.order(ada, command::MoveTo{{3e38F, 0, -3e38F}}), Refusal::unreachable);
  stage.run(5);
  EXPECT_TRUE(within(stage.location(ada).position, {30, 0, 12}, 0.01F));
}

TEST(Movement, NoRunOfCommandsMovesAPlayerFasterOrOffOpenGround) {
  Sketch sketch;
  sketch.paint('#', {14, 4, 1, 12}).paint('#', {6, 8, 2, 2}).paint('~', {18, 14, 5, 5});
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  const auto space = stage.world->atlas.maps[stage.location(ada).map].terrain->make_space();
  Random random{3};
  for (int tick = 0; tick < 3000; ++tick) {
    const Vec3 before = stage.location(ada).position;
    for (std::uint64_t burst = tick % 10 == 0 ? random.below(5) : 0; burst > 0; --burst) {
      const Vec3 point{random.between(0.0F, 30.0F), 0, random.between(0.0F, 24.0F)};
      stage.send(ada, random.below(2) == 0 ? command::Action(command::MoveTo{point})
                                           : command::Action(command::Steer{point - before}));
    }
    stage.run(tick_seconds);
    const Vec3 after = stage.location(ada).position;
    ASSERT_LE(glm::distance(before, after), 5 * tick_seconds + 1e-3F) << "tick " << tick;
    ASSERT_EQ(space->area_at(after), AreaKind::ground) << "tick " << tick;
  }
}

TEST(Portals, OpenOnlyToSomeoneStandingAtThem) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  const Catalog<PortalDef>& portals = stage.world->atlas.portals;
  EXPECT_EQ(stage.order(ada, command::UsePortal{portals.find("field#1")}), Refusal::out_of_range);
  EXPECT_EQ(stage.order(ada, command::UsePortal{portals.find("hut#1")}), Refusal::unknown_portal);
  EXPECT_EQ(stage.order(ada, command::UsePortal{{999}}), Refusal::unknown_portal);
  EXPECT_EQ(stage.map_of(ada), "field");
}

TEST(Portals, DoNotOpenThroughAWall) {
  Stage stage(Sketch().paint('#', {3, 0, 1, 6}));
  const RecordId ada = stage.join("Ada", 4.3F, 2.5F);
  EXPECT_EQ(stage.order(ada, command::UsePortal{stage.world->atlas.portals.find("field#1")}),
            Refusal::out_of_sight);
}

TEST(Portals, ADoorKeepsTheSectorAndAGateChangesItWithAReceipt) {
  Stage stage(Sketch{});
  const RecordId ada = stage.join("Ada");
  const SectorRef start = stage.driver.owner_of(ada);
  stage.cross(ada, "field#1");
  EXPECT_EQ(stage.map_of(ada), "hut");
  EXPECT_EQ(stage.driver.owner_of(ada), start);
  EXPECT_TRUE(stage.receipts.empty());

  stage.cross(ada, "hut#1");
  stage.cross(ada, "field#2");
  EXPECT_EQ(stage.map_of(ada), "beyond");
  EXPECT_NE(stage.driver.owner_of(ada), start);
  EXPECT_TRUE(within(stage.body(ada)->location.position, {4.5F, 0, 20.5F}, 0.01F));
  EXPECT_EQ(std::get<receipt::Crossed>(stage.receipts.at(0).receipt.event).map, "beyond");
}

}  // namespace
}  // namespace yonder::test
