// When a worker fights, and when they run for their base.
#include <fmt/core.h>

#include "sim/core/random.h"
#include "sim/far/presence.h"
#include "tests/sim/tasks/quarry.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::IsEmpty;
using testing::Le;

// Brutes wait between the cottage and the pit, and see only those who come close.
Sketch ambush(const std::string& retreat, int brutes, const std::string& brute,
              const std::string& base = "cottage") {
  Sketch sketch =
      quarry(mining, fmt::format("{{tasks: [mine], base: {}, retreat: {}}}", base, retreat));
  sketch.append("factions.yaml", "raiders: {enemies: [folk]}");
  sketch.append("kinds.yaml",
                fmt::format("brute: {{<<: *boar, faction: raiders, sight: 6, {}}}", brute));
  return sketch.add(spawn("brute", {80, 12}, brutes, "1h"));
}

bool retreats(Stage& stage, double seconds) {
  const RecordId ann = stage.person("ann");
  return stage.run_until([&] { return progress_of(stage, ann).retreating; }, seconds);
}

class Danger : public NearAndFar {};
INSTANTIATE_TEST_SUITE_P(Both, Danger, testing::Bool());

TEST_P(Danger, IsFoughtOffAboveTheThresholdsAndTheTaskResumes) {
  Stage stage(ambush("{health: 40%, odds: 30%}", 1, "damage: 2"));
  begin(stage);
  EXPECT_FALSE(retreats(stage, 130));
  ASSERT_EQ(stage.driver.ledger().size(), 1U);
  EXPECT_EQ(stage.driver.ledger().front().killer, stage.person("ann"));
  EXPECT_EQ(carried(stage, stage.person("ann"), "ore"), 5);
}

TEST_P(Danger, AtLowHealthSendsThemToTheBaseUntilTheyHaveMendedAndThenBackToTheTask) {
  Stage stage(ambush("{health: 60%, recover: 95%, rest: 1s}", 1, "damage: 8, health: 900"));
  begin(stage);
  const RecordId ann = stage.person("ann");
  ASSERT_TRUE(retreats(stage, 80));
  const auto health = [&] {
    return far::health_of(state_of(stage, ann), ann, stage.driver.time()).points;
  };
  EXPECT_THAT(health(), AllOf(Ge(30), Le(64)));
  stage.kill(stage.monster());
  ASSERT_TRUE(stage.run_until([&] { return !progress_of(stage, ann).retreating; }, 120));
  EXPECT_EQ(place_of(stage, ann), "cottage");
  EXPECT_NEAR(health(), 95, 2);
  minutes_to_first_ore(stage);
  EXPECT_EQ(progress_of(stage, ann).draws, 2);
  EXPECT_THAT(stage.reports, IsEmpty());
}

TEST_P(Danger, IsJudgedByTheOddsToo) {
  // Against one equal her odds are 50%, and against two 20%.
  for (const int brutes : {1, 2}) {
    Stage stage(ambush("{odds: 30%}", brutes, "damage: 10, health: 70"));
    begin(stage);
    EXPECT_EQ(retreats(stage, 70), brutes == 2);
    EXPECT_TRUE(stage.stored<PersonRecord>(stage.person("ann")).health.alive());
  }
}

TEST_P(Danger, IsEscapedThroughAGateAndARestartDoesNotEndTheRetreat) {
  Stage stage(ambush("{odds: 60%, rest: 5 game hours}", 1,
                     "damage: 3, health: 900, leash: 200, run_speed: 8", "camp"));
  begin(stage);
  const RecordId ann = stage.person("ann");
  ASSERT_TRUE(retreats(stage, 120));
  stage.run(40);
  restart(stage);
  stage.run(40);
  EXPECT_EQ(place_of(stage, ann), "camp");
  EXPECT_TRUE(progress_of(stage, ann).retreating);
  EXPECT_THAT(stage.driver.ledger(), IsEmpty());
}

TEST_P(Danger, AtTheBaseIsFoughtWhateverTheOdds) {
  Stage stage(ambush("{odds: 99%, rest: 5 game hours}", 1, "damage: 2, leash: 200"));
  begin(stage);
  ASSERT_TRUE(stage.run_until([&] { return !stage.driver.ledger().empty(); }, 100));
  const Death& death = stage.driver.ledger().front();
  EXPECT_EQ(death.killer, stage.person("ann"));
  EXPECT_LT(death.location.position.x, 30);
}

TEST_P(Danger, StopsTheClockOfWork) {
  Sketch sketch = quarry(mining, miner);
  sketch.append("factions.yaml", "raiders: {enemies: [folk]}");
  sketch.append("kinds.yaml",
                "brute: {<<: *boar, faction: raiders, sight: 6, damage: 1, health: 200}");
  sketch.add(spawn("brute", {102, 12}, 1, "50s"));
  Stage stage(sketch);
  begin(stage);
  // It is back ten minutes into her hour, and takes 20 blows.
  stage.kill(stage.monster());
  EXPECT_NEAR(minutes_to_first_ore(stage), undisturbed_minutes() + 21, 4);
}

TEST(DangerProperty, AFlightSurvivesAnyWakingFoldingOrRestart) {
  const auto world =
      ambush("{odds: 60%, rest: 5 game hours}", 1, "damage: 1, health: 9000, leash: 25").load();
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    Stage stage(world, seed);
    while (stage.driver.time() < at(10)) {
      stage.run(random.between(0.05F, 6.0F));
      const std::uint64_t upset = random.below(8);
      if (upset == 0)
        restart(stage);
      else
        pin_everything(stage, upset % 2 == 1 ? Pin::As::near : Pin::As::far);
    }
    const RecordId ann = stage.person("ann");
    EXPECT_EQ(place_of(stage, ann), "cottage");
    EXPECT_TRUE(progress_of(stage, ann).retreating);
    EXPECT_EQ(progress_of(stage, ann).task, "mine");
    EXPECT_THAT(stage.violations(), IsEmpty());
    EXPECT_THAT(stage.reports, IsEmpty());
  }
}

}  // namespace
}  // namespace yonder::test
