#include <gtest/gtest.h>

#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

constexpr const char* herd = R"(
ox: &ox {<<: *beast, faction: herd}
calf: {<<: *ox, temper: passive}
cow: {<<: *ox, temper: passive, helps: true}
scout: {<<: *ox, graph: scout}
)";

Sketch pasture() {
  return arena(herd).append("graphs/scout.yaml", "extends: still\nparameters: {fetch_below: 99%}");
}

TEST(Allies, ACallReachesIdleFriendsWithinTenMetresAfterTwoSeconds) {
  Arena stage(pasture()
                  .add(spawn("ox", {25, 12}))
                  .add(spawn("ox", {33, 12}))
                  .add(spawn("ox", {25, 0}))
                  .add(spawn("beast", {26, 13})));
  const RecordId ada = stage.join("Ada");
  stage.use(ada, "dart", stage.monster(0));
  EXPECT_FALSE(stage.starts_fighting(stage.monster(1), 2));
  EXPECT_TRUE(stage.starts_fighting(stage.monster(1), 0.3));
  EXPECT_EQ(stage.target_of(stage.monster(1)), ada);
  stage.run(5);
  EXPECT_FALSE(stage.fights(stage.monster(2)));
  EXPECT_FALSE(stage.fights(stage.monster(3)));
}

TEST(Allies, APassiveKindAnswersOnlyIfItSaysThatItHelps) {
  Arena stage(pasture()
                  .add(spawn("ox", {25, 12}))
                  .add(spawn("calf", {27, 12}))
                  .add(spawn("cow", {28, 12})));
  stage.cast(stage.join("Ada"), "dart", stage.monster(0));
  stage.run(3);
  EXPECT_FALSE(stage.fights(stage.monster(1)));
  EXPECT_TRUE(stage.fights(stage.monster(2)));
}

TEST(Allies, ACallerThatDiesInTimeIsNotAnswered) {
  Arena stage(pasture().add(spawn("ox", {25, 12}, 2)));
  stage.cast(stage.join("Ada"), "dart", stage.monster(0));
  stage.run(1);
  stage.kill(stage.monster(0));
  EXPECT_FALSE(stage.starts_fighting(stage.monster(1), 3));
}

TEST(Allies, AHurtMonsterRunsToFetchAFriendAndBothComeBack) {
  Arena stage(pasture().add(spawn("scout", {20, 12})).add(spawn("ox", {40, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster(0), 2);
  ASSERT_TRUE(stage.starts_fighting(stage.monster(1), 5));
  EXPECT_GT(stage.x_of(stage.monster(0)), 36);
  stage.run(6);
  EXPECT_GT(stage.strikes_by(stage.monster(0)), 0);
  EXPECT_GT(stage.strikes_by(stage.monster(1)), 0);
}

TEST(Allies, WithNoWayToItsFriendItFightsAlone) {
  Sketch sketch = pasture().paint('~', {30, 0, 2, 24});
  Arena stage(sketch.add(spawn("scout", {20, 12})).add(spawn("ox", {40, 12})));
  stage.cast(stage.join("Ada"), "dart", stage.monster(0), 2);
  stage.run(4);
  EXPECT_GT(stage.strikes_by(stage.monster(0)), 0);
  EXPECT_FALSE(stage.fights(stage.monster(1)));
}

TEST(Allies, AHealerSeesWhoIsHurtAndByHealingJoinsTheirFight) {
  Sketch sketch = pasture();
  sketch.append("kinds.yaml", "nurse: {<<: *ox, graph: nurse, skills: [hit, mend]}");
  sketch.files["graphs/nurse.yaml"] = "root: {use_skill: mend}";
  Arena stage(sketch.add(spawn("calf", {20, 12})).add(spawn("nurse", {20, 0})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster(0));
  stage.run(0.5);
  EXPECT_EQ(stage.body(stage.monster(0))->health.points, 1000);
  EXPECT_EQ(stage.threat(stage.monster(1), ada), 0);
}

TEST(Allies, APackAvengesAMemberThatFellToOneBlow) {
  Sketch sketch = arena("gnat: {<<: *beast, health: 5}").add(spawn("gnat", {20, 12}, 2));
  Arena stage(sketch.append("spawns.yaml", "gnat: {linked: true}"));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster(0));
  EXPECT_EQ(stage.target_of(stage.monster(1)), ada);
}

TEST(Allies, APlayersMinionTakesItsSideAndJoinsItsFights) {
  Sketch sketch = arena("witch: {<<: *hero, skills: [dart, conjure]}").add(spawn("post", {20, 12}));
  Arena stage(sketch.append("skills.yaml", "conjure: {kind: summon, summon: {kind: brute}}"));
  const RecordId ada = stage.join_as("witch", "Ada", 10, 12);
  const RecordId bea = stage.join("Bea");
  stage.cast(ada, "conjure", ada);
  const auto minions = stage.field().bodies.those([](const Body& it) { return it.is_minion(); });
  ASSERT_EQ(minions.size(), 1);
  const RecordId minion = stage.id_of(minions[0]);
  EXPECT_FALSE(stage.starts_fighting(bea, 7));
  EXPECT_EQ(stage.use(bea, "dart", minion), Refusal::invalid_target);
  stage.cast(ada, "dart", stage.monster());
  stage.run(3);
  EXPECT_GT(stage.strikes_by(minion), 0);
}

}  // namespace
}  // namespace yonder::test
