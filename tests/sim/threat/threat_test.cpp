#include <gmock/gmock.h>

#include <set>

#include "sim/combat/threat.h"
#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

using testing::UnorderedElementsAre;

// Ada stands 10 m from the monster, Bea 5 m, and Cy 15 m.
struct Threats : testing::Test {
  explicit Threats(const Sketch& sketch = arena().add(spawn("post", {20, 12}))) : stage(sketch) {}

  RecordId pick(Selector selector, std::uint64_t seed = 0) const {
    Random random{seed};
    return stage.id_of(combat::select(stage.field().now, *stage.body(it), selector, random));
  }
  std::set<RecordId> picks(Selector selector) const {
    std::set<RecordId> picked;
    for (std::uint64_t seed = 0; seed < 40; ++seed) picked.insert(pick(selector, seed));
    return picked;
  }

  Arena stage;
  RecordId ada = stage.join("Ada");
  RecordId bea = stage.join("Bea", 15, 12);
  RecordId cy = stage.join_as("rogue", "Cy", 5, 12);
  RecordId it = stage.monster();
};

TEST_F(Threats, DamageCountsThroughTheMultipliersOfItsSkillAndOfStatuses) {
  stage.cast(ada, "dart", it);
  EXPECT_EQ(stage.threat(it, ada), 10);
  stage.cast(ada, "slam", it);
  EXPECT_EQ(stage.threat(it, ada), 10 + 35);
  stage.cast(ada, "bluster", ada);
  stage.cast(ada, "dart", it);
  EXPECT_EQ(stage.threat(it, ada), 10 + 35 + 20);
}

TEST_F(Threats, DamageOverTimeCountsForWhoeverGaveIt) {
  stage.cast(ada, "venom", it);
  EXPECT_EQ(stage.threat(it, ada), 0);
  stage.run(3.2);
  EXPECT_EQ(stage.threat(it, ada), 3);
}

TEST_F(Threats, FixateOutranksTauntWhichOutranksAmountEachUntilItEnds) {
  stage.cast(cy, "dart", it, 5);
  EXPECT_EQ(stage.target_of(it), cy);
  stage.cast(ada, "lure", it);
  stage.cast(bea, "taunt", it);
  EXPECT_EQ(stage.target_of(it), ada);
  stage.run(2);
  EXPECT_EQ(stage.target_of(it), bea);
  stage.run(0.6);
  EXPECT_EQ(stage.target_of(it), cy);
}

TEST_F(Threats, TheLatestTauntWins) {
  stage.cast(ada, "dart", it);
  stage.cast(ada, "taunt", it);
  stage.cast(bea, "taunt", it);
  EXPECT_EQ(stage.target_of(it), bea);
}

TEST_F(Threats, AnImmuneTargetIsTakenLast) {
  stage.cast(ada, "dart", it, 5);
  stage.cast(ada, "bubble", ada);
  EXPECT_EQ(stage.target_of(it), ada);
  stage.cast(bea, "dart", it);
  EXPECT_EQ(stage.target_of(it), bea);
  EXPECT_THAT(picks(Selector::random), UnorderedElementsAre(bea));
  stage.run(3);
  EXPECT_EQ(stage.target_of(it), ada);
}

TEST_F(Threats, AStunnedTargetIsTakenLast) {
  stage.cast(ada, "dart", it, 5);
  stage.cast(bea, "dart", it);
  stage.cast(stage.join_as("raider", "Rex", 8, 12), "daze", ada);
  EXPECT_EQ(stage.target_of(it), bea);
}

TEST_F(Threats, AnUnseenTargetIsNeverTakenButKeepsItsThreat) {
  stage.cast(ada, "dart", it, 5);
  stage.cast(ada, "taunt", it);
  stage.cast(bea, "dart", it);
  stage.cast(ada, "hide", ada);
  EXPECT_EQ(stage.target_of(it), bea);
  EXPECT_THAT(picks(Selector::random), UnorderedElementsAre(bea));
  stage.run(3);
  EXPECT_EQ(stage.target_of(it), ada);
}

TEST_F(Threats, CanBeRedirectedReducedAndWiped) {
  stage.cast(cy, "cover", ada);
  stage.cast(ada, "dart", it, 2);
  EXPECT_EQ(stage.threat(it, ada), 0);
  EXPECT_EQ(stage.threat(it, cy), 20);
  stage.cast(bea, "dart", it, 4);
  stage.cast(bea, "fade", bea);
  EXPECT_EQ(stage.threat(it, bea), 10);
  EXPECT_EQ(stage.threat(it, cy), 20);
  stage.cast(bea, "confuse", it);
  EXPECT_EQ(stage.threat(it, bea), 0);
  EXPECT_EQ(stage.threat(it, cy), 0);
  EXPECT_TRUE(stage.fights(cy));
}

TEST_F(Threats, EachSelectorPicksItsOwn) {
  EXPECT_THAT(picks(Selector::random), UnorderedElementsAre(RecordId{}));
  EXPECT_EQ(pick(Selector::most_hurt_ally), RecordId{});
  stage.cast(ada, "dart", it, 5);
  stage.cast(cy, "dart", it, 3);
  stage.cast(bea, "dart", it);
  stage.cast(stage.join_as("raider", "Rex", 8, 12), "dart", bea);
  EXPECT_EQ(stage.target_of(it), ada);
  EXPECT_EQ(pick(Selector::top), ada);
  EXPECT_EQ(pick(Selector::second), cy);
  EXPECT_EQ(pick(Selector::nearest), bea);
  EXPECT_EQ(pick(Selector::farthest), cy);
  EXPECT_EQ(pick(Selector::weakest), bea);
  EXPECT_EQ(pick(Selector::self), it);
  EXPECT_EQ(pick(Selector::most_hurt_ally), it);
  EXPECT_THAT(picks(Selector::random), UnorderedElementsAre(ada, bea, cy));
  EXPECT_THAT(picks(Selector::not_top), UnorderedElementsAre(bea, cy));
}

TEST_F(Threats, ATableOfFortyKeepsEveryone) {
  stage.cast(ada, "dart", it, 2);
  for (int raider = 0; raider < 39; ++raider)
    stage.cast(stage.join("Raider " + std::to_string(raider)), "dart", it);
  EXPECT_EQ(stage.target_of(it), ada);
  EXPECT_EQ(stage.body(it)->threat.size(), 40);
}

TEST(Threat, AFullTableGivesUpItsLeastButNeverItsTarget) {
  Body body{.id = RecordId::from_hash(RecordType::monster, 0), .target = {0, 1}};
  for (std::uint32_t slot = 0; slot <= max_threats; ++slot)
    combat::add_threat(body, {slot, 1}, static_cast<float>(slot));
  EXPECT_EQ(body.threat.size(), max_threats);
  EXPECT_EQ(body.threat[0].who.slot, 0);
  EXPECT_EQ(body.threat[1].who.slot, max_threats);
}

TEST(Threat, HealingAddsHalfOfWhatItHealedSplitAmongThoseWhoFightTheHealed) {
  Arena stage(arena().add(spawn("post", {20, 12}, 3)));
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea");
  stage.cast(stage.join_as("raider", "Rex", 8, 12), "dart", ada, 6);
  stage.cast(ada, "dart", stage.monster(0));
  stage.cast(ada, "dart", stage.monster(1));
  stage.cast(bea, "mend", ada);
  EXPECT_EQ(stage.threat(stage.monster(0), bea), 10);
  stage.cast(bea, "mend", ada, 3);
  EXPECT_EQ(stage.threat(stage.monster(1), bea), 15);
  EXPECT_LT(stage.threat(stage.monster(2), bea), 0);
}

TEST(Threat, DecaysByTheSecondIfTheKindSaysSo) {
  Arena stage(arena("it: {<<: *post, threat_decay: 50%}").add(spawn("it", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster(), 4);
  stage.run(2);
  EXPECT_EQ(stage.threat(stage.monster(), ada), 10);
}

TEST(Threat, FeigningDeathEndsAFightWithNobodyElseInIt) {
  Arena stage(arena().add(spawn("brute", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.cast(ada, "dart", stage.monster());
  stage.run(2);
  stage.cast(ada, "feign", ada);
  EXPECT_FALSE(stage.fights(ada));
  EXPECT_TRUE(stage.starts_evading(stage.monster(), 0.3));
  EXPECT_FALSE(stage.starts_fighting(ada, 10));
  EXPECT_TRUE(stage.is_home_and_whole(stage.monster()));
}

TEST(Threat, AGraphCanWipeItsOwnTable) {
  Sketch sketch = arena("it: {<<: *beast, graph: moody}").add(spawn("it", {20, 12}));
  sketch.files["graphs/moody.yaml"] = "root: [condition: self.health < 98%, wipe_threat]";
  Arena stage(sketch);
  const RecordId ada = stage.join("Ada");
  for (const auto& [darts, threat] : {std::pair{1, 10.0F}, {2, 0.0F}}) {
    stage.cast(ada, "dart", stage.monster(), darts);
    stage.run(0.2);
    EXPECT_EQ(stage.threat(stage.monster(), ada), threat);
  }
}

TEST(Threat, AFightKnowsWhenItBegan) {
  Arena stage(arena().add(spawn("post", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.run(3);
  stage.use(ada, "dart", stage.monster());
  const Tick first_blow = stage.field().now.tick;
  stage.run(2);
  stage.cast(ada, "dart", stage.monster());
  EXPECT_EQ(stage.body(stage.monster())->engagement.began, first_blow);
  EXPECT_EQ(stage.body(ada)->engagement.began, first_blow);
}

}  // namespace
}  // namespace yonder::test
