#include "sim/movement/wayfinding.h"

#include <gtest/gtest.h>

#include "sim/movement/movement.h"
#include "tests/sim/levels/blocks.h"
#include "tests/sim/levels/keep_copy.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

// One body on one level, with nothing but movement.
struct LoneWalker {
  LoneWalker(const Blocks& blocks, Vec3 at) {
    map = world.atlas.maps.add({.name = "level", .terrain = blocks.bake(), .has_floors = true});
    Body added{.id = RecordId::from_hash(RecordType::player, 1),
               .kind = world.kinds.add({.name = "walker"}),
               .location = {map, at}};
    added.vitals.stats[stat::speed] = 1;
    bodies.add(std::move(added));
    spaces.emplace(world.atlas);
  }

  Body& body() { return bodies[0]; }
  Vec3& here() { return body().location.position; }
  Refusal go_to(Vec3 goal) {
    return movement::start({.world = world}, *spaces, body(), intent::GoTo{goal});
  }
  void run(int seconds, std::int32_t budget = 1000) {
    for (int nth = 0; nth < seconds * ticks_per_second; ++nth) tick(budget);
  }
  void tick(std::int32_t budget = 1000) {
    Events events;
    spaces->allow_searches(budget);
    movement::find_ways(world, *spaces, bodies);
    movement::advance(world, *spaces, bodies, events);
  }

  World world;
  MapRef map;
  Bodies bodies;
  std::optional<Spaces> spaces;
};

// Walls from either side by turns, along 300 m.
Blocks slalom() {
  Blocks blocks;
  blocks.floor(0, 0, 300, 10);
  for (int nth = 1; nth < 15; ++nth) {
    const auto x = static_cast<float>(nth * 20);
    blocks.wall(x, nth % 2 == 0 ? 0 : 4, x, nth % 2 == 0 ? 6 : 10);
  }
  return blocks;
}

TEST(Wayfinding, ALongWalkIsSearchedAsItGoesAndWaitsForBudget) {
  LoneWalker walker(slalom(), {2, 0, 5});
  ASSERT_EQ(walker.go_to({298, 0, 5}), Refusal::none);
  ASSERT_GT(walker.body().motion.way.rough, 1);
  walker.run(60, 0);
  EXPECT_LT(walker.here().x, 110);
  EXPECT_EQ(walker.body().state, BodyState::moving);
  for (int tick = 0; tick < 70 * ticks_per_second; ++tick) {
    const Vec3 before = walker.here();
    walker.tick();
    ASSERT_TRUE((*walker.spaces)[walker.map].in_sight(before, walker.here()));
  }
  EXPECT_TRUE(within(walker.here(), {298, 0, 5}, 0.1F));
}

TEST(Wayfinding, ABarrierThatClosesOnTheOnlyWayEndsTheWalk) {
  Blocks blocks = slalom();
  blocks.barriers = {{{{30, -1, 0}, {30.2F, 3, 10}}}, {{{250, -1, 0}, {250.2F, 3, 10}}}};
  for (const bool is_near : {true, false}) {
    LoneWalker walker(blocks, {2, 0, 5});
    walker.go_to({298, 0, 5});
    walker.spaces->set_closed(walker.map, {is_near, !is_near});
    walker.run(90);
    EXPECT_LT(walker.here().x, is_near ? 30 : 250);
    EXPECT_EQ(walker.body().state, BodyState::idle);
    EXPECT_EQ(walker.body().refusal, Refusal::unreachable);
  }
}

TEST(Wayfinding, OneWhoGetsNowhereSearchesAgainAndAtLastGivesUp) {
  for (const int held_s : {4, 13}) {
    LoneWalker walker(slalom(), {30, 0, 5});
    walker.go_to({35, 0, 5});
    // As a crowd might, something has pushed it behind a wall and holds it there.
    for (int tick = 0; tick < held_s * ticks_per_second; ++tick) {
      walker.here() = {18, 0, 8};
      walker.tick();
    }
    EXPECT_EQ(walker.body().refusal, held_s == 4 ? Refusal::none : Refusal::unreachable);
    for (int tick = 0; tick < 10 * ticks_per_second; ++tick) {
      const Vec3 before = walker.here();
      walker.tick();
      ASSERT_TRUE((*walker.spaces)[walker.map].in_sight(before, walker.here()));
    }
    EXPECT_EQ(within(walker.here(), {35, 0, 5}, 0.1F), held_s == 4);
  }
}

TEST(Wayfinding, OneWhoStopsOnALinkIsCarriedToItsEnd) {
  Blocks blocks;
  blocks.floor(0, 0, 10, 10).floor(20, 0, 30, 10).links = {{{9, 0, 5}, {21, 0, 5}}};
  LoneWalker walker(blocks, {5, 0, 5});
  walker.go_to({28, 0, 5});
  walker.run(2);
  ASSERT_NEAR(walker.here().x, 13, 0.5);
  walker.body().enter(BodyState::idle);
  walker.run(5);
  EXPECT_TRUE(within(walker.here(), {21, 0, 5}, 0.1F));
}

void set_alarm(Stage& stage) {
  stage.driver.send(
      {.to_sector = stage.world->atlas.sectors.find("keep"),
       .message = FlagOrder{RecordId::from_hash(RecordType::act, 1), "alarm", "true"}});
  stage.run(0.5);
}

// With no monsters in the bailey.
void empty_bailey(const KeepCopy& keep) {
  keep.replace("levels/bailey.yaml", "  ogre:", "  # ogre:");
  keep.replace("levels/bailey.yaml", "count: 2", "count: 0");
  keep.replace("levels/bailey.yaml", "hound: {", "hound: {count: 0, ");
}

TEST(KeepInPlay, ABarrierPutsOutWhoeverStandsInItAndStaysClosedThroughAReload) {
  const KeepCopy keep;
  empty_bailey(keep);
  Stage stage(keep.load().world);
  const RecordId ada = stage.join("ada", 0, -0.2F);
  set_alarm(stage);
  EXPECT_GT(stage.location(ada).position.z, 0);
  stage.adopt(keep.load().world);
  stage.order(ada, command::Steer{{0, 0, -1}});
  stage.run(2);
  EXPECT_GT(stage.location(ada).position.z, 0);
}

TEST(KeepInPlay, MonstersKeepToTheirFloorsAndARunRepeats) {
  const KeepCopy keep;
  const auto play = [&] {
    Stage stage(keep.load().world);
    stage.join("ada");
    stage.run(60);
    int upstairs = 0;
    for (const MonsterRecord& monster : stage.all<MonsterRecord>())
      upstairs += stage.location(monster.id).position.y > 3.9F;
    EXPECT_EQ(upstairs, 2);
    EXPECT_TRUE(stage.violations().empty());
    EXPECT_TRUE(stage.reports.empty());
    return stage.driver.hash();
  };
  const std::uint64_t freshly_baked = play();
  EXPECT_EQ(play(), freshly_baked);
}

}  // namespace
}  // namespace yonder::test
