#include <gmock/gmock.h>

#include <set>

#include "tests/sim/combat/bout.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;

// Which of the first `count` foes have been hurt.
std::vector<int> hurt_among(const Bout& bout, int count) {
  std::vector<int> hurt;
  for (int nth = 0; nth < count; ++nth)
    if (bout.foe(nth).health.points < 100) hurt.push_back(nth);
  return hurt;
}

TEST(Casting, CostsEnergyWhichComesBack) {
  Bout bout(
      Card{.skills = "zap: {cost: 30, cooldown: 50ms}", .hero = "energy: 50, energy_regain: 10%"});
  EXPECT_EQ(bout.at_foe("zap"), Refusal::none);
  bout.run(1.5);
  EXPECT_EQ(bout.at_foe("zap"), Refusal::no_energy);
  bout.run(0.5);
  EXPECT_EQ(bout.at_foe("zap"), Refusal::none);
}

TEST(Casting, AChannelLandsOnEveryBeatUntilItsUserMoves) {
  Bout bout(Card{.skills = "drain: {cast_time: 1s, channel: 3s}"});
  bout.at_foe("drain");
  bout.run(1.9);
  EXPECT_EQ(bout.foe().health.points, 100);
  bout.run(3);
  EXPECT_EQ(bout.foe().health.points, 70);
  bout.at_foe("drain");
  bout.run(2.5);
  bout.walk(bout.ada, 10, 11);
  bout.run(3);
  EXPECT_EQ(bout.foe().health.points, 60);
}

TEST(Casting, HasteShortensCastsAndCooldowns) {
  Bout bout(Card{.skills = "slam: {cast_time: 2s, cooldown: 4s}", .hero = "haste: 2"});
  bout.at_foe("slam");
  bout.run(1);
  EXPECT_EQ(bout.foe().health.points, 90);
  bout.run(0.9);
  EXPECT_EQ(bout.at_foe("slam"), Refusal::on_cooldown);
  EXPECT_EQ(bout.at_foe("slam"), Refusal::none);
}

TEST(Casting, AnInterruptBreaksACastAndLocksItsSkillUnlessThatIsProofAgainstIt) {
  const auto blasts = [](const std::string& of_skill, const std::string& of_kind) {
    Bout bout(Card{.skills = "kick: {kind: control, interrupt: 5s}",
                   .foe_skills = "nuke: {cast_time: 2s, " + of_skill + "}",
                   .foe = "graph: monster, " + of_kind});
    EXPECT_TRUE(bout.run_until([&] { return bout.foe().state == BodyState::casting; }, 2));
    bout.at_foe("kick");
    bout.run(6);
    const std::size_t soon = bout.strikes_of("nuke").size();
    bout.run(1.5);
    return std::pair(soon > 0, !bout.strikes_of("nuke").empty());
  };
  EXPECT_EQ(blasts("", ""), std::pair(false, true));
  EXPECT_EQ(blasts("interruptible: false", ""), std::pair(true, true));
  EXPECT_EQ(blasts("", "immune: interrupt"), std::pair(true, true));
}

TEST(Casting, ACastThatIsInterruptedIsNotRetriedEveryTick) {
  Bout bout(Card{.skills = "kick: {kind: control, interrupt: 0s, cooldown: 50ms}",
                 .foe_skills = "nuke: {cast_time: 2s, cooldown: 0s}",
                 .foe = "graph: monster"});
  std::set<Tick> starts;
  for (int tick = 0; tick < 100; ++tick) {
    bout.at_foe("kick");
    for (const SkillUse& use : bout.foe().vitals.uses) starts.insert(use.began);
  }
  EXPECT_THAT(starts.size(), testing::AllOf(testing::Ge(4), testing::Le(5)));
}

TEST(Casting, ACastThatIsRefusedIsNotRetriedEveryTick) {
  // No monster may heal its enemy, but only the body's own check knows that.
  Bout bout(
      Card{.foe_skills = "nip: {}\nbless: {kind: buff, target: top, priority: 1, retry_after: 3s}",
           .foe = "graph: monster"});
  bout.run(5);
  EXPECT_TRUE(bout.strikes_of("bless").empty());
  EXPECT_GE(bout.strikes_of("nip").size(), 4);
}

TEST(Casting, AHealReachesFriendsOnlyAndTellsWhatThereWasRoomFor) {
  Bout bout(Card{.skills = "mend: {kind: heal, amount: 25%, range: 5}",
                 .foe_skills = "nip: {cooldown: 1min}",
                 .foe = "graph: monster"});
  ASSERT_TRUE(bout.run_until([&] { return bout.hero().health.points == 90; }, 2));
  const RecordId bea = bout.join("Bea", 8, 12);
  EXPECT_EQ(bout.use(bea, "mend", bout.monster()), Refusal::invalid_target);
  EXPECT_EQ(bout.use(bea, "mend", bout.ada), Refusal::none);
  EXPECT_EQ(bout.hero().health.points, 100);
  EXPECT_EQ(bout.strikes_of("mend").at(0).healing, 10);
}

TEST(Casting, AnItemLendsItsSkillAndTheCooldownOutlastsALogout) {
  Bout bout(Card{.hero = "carries: {potion: 3}", .foes = {}}
                .sketch()
                .append("skills.yaml", "quaff: {kind: heal, amount: 20, cooldown: 30s}")
                .append("items.yaml", "potion: {use: quaff}"));
  const command::UseItem drink{bout.world->items.find("potion")};
  EXPECT_EQ(bout.at_self("quaff"), Refusal::unknown_skill);
  EXPECT_EQ(bout.order(bout.ada, drink), Refusal::none);
  bout.order(bout.ada, command::Logout{});
  bout.run(5);
  bout.join("Ada");
  EXPECT_EQ(bout.order(bout.ada, drink), Refusal::on_cooldown);
  bout.run(25);
  EXPECT_EQ(bout.order(bout.ada, drink), Refusal::none);
}

TEST(Casting, APlayerMayReachALittleFurtherForATargetThatIsMoving) {
  Bout bout(Card{.skills = "bless: {kind: buff, range: 5}", .foes = {}});
  const RecordId bea = bout.join("Bea", 16, 12.5F);
  EXPECT_EQ(bout.use(bout.ada, "bless", bea), Refusal::out_of_range);
  bout.order(bea, command::Steer{{1, 0, 0}});
  EXPECT_EQ(bout.use(bout.ada, "bless", bea), Refusal::none);
  bout.run(1);
  EXPECT_EQ(bout.use(bout.ada, "bless", bea), Refusal::out_of_range);
}

TEST(Casting, AnInstantSkillNeitherStopsNorTurnsARunningPlayer) {
  for (const command::Action& run : {command::Action{command::Steer{{1, 0, 0}}},
                                     command::Action{command::MoveTo{{30, 0, 12.5F}}}}) {
    Bout bout(Card{.skills = "jet: {range: 18, shape: line}\nslow: {range: 18, cast_time: 1s}",
                   .foes = {{5, 8}}});
    bout.order(bout.ada, run);
    EXPECT_EQ(bout.at_foe("jet"), Refusal::none);
    EXPECT_EQ(bout.foe().health.points, 90);
    bout.run(0.9);
    EXPECT_LT(glm::distance(bout.hero().location.position, Vec3{15.5F, 0, 12.5F}), 0.05F);
    bout.at_foe("slow");
    bout.run(2);
    EXPECT_NEAR(bout.hero().location.position.x, 15.5, 0.05);
  }
}

TEST(Casting, AnInstantSkillLandsThoughAMoveFollowsAndIsTheOnlyOneInItsTick) {
  Bout bout(Card{.skills = "cut: {}\nstab: {}"});
  bout.send(bout.ada, command::UseSkill{bout.world->skills.find("cut"), bout.monster()});
  bout.send(bout.ada, command::Steer{{0, 0, 1}});
  EXPECT_EQ(bout.at_foe("stab"), Refusal::busy);
  EXPECT_EQ(bout.foe().health.points, 90);
}

TEST(Casting, ASharedCooldownHoldsUpEverySkillThatDoesNotOptOut) {
  Bout bout(Card{.skills = "cut: {}\nstab: {}\nkick: {shared_cooldown: false, cooldown: 50ms}"}
                .sketch()
                .append("world.yaml", "combat: {shared_cooldown: 2s}"));
  EXPECT_EQ(bout.at_foe("kick"), Refusal::none);
  EXPECT_EQ(bout.at_foe("cut"), Refusal::none);
  EXPECT_EQ(bout.at_foe("kick"), Refusal::none);
  bout.run(1.85);
  EXPECT_EQ(bout.at_foe("stab"), Refusal::on_cooldown);
  EXPECT_EQ(bout.at_foe("stab"), Refusal::none);
}

TEST(Projectiles, LandWhenTheyHaveCoveredTheDistance) {
  Bout bout(Card{.skills = "arrow: {range: 18, projectile_speed: 5}", .foes = {{20, 12}}});
  bout.at_foe("arrow");
  EXPECT_EQ(bout.strikes.at(0).result, StrikeResult::launched);
  bout.run(1.8);
  EXPECT_EQ(bout.foe().health.points, 100);
  bout.run(0.4);
  EXPECT_EQ(bout.foe().health.points, 90);
}

TEST(Projectiles, DoNothingToABodyThatHasStartedToEvade) {
  Bout bout(
      Card{.skills = "poke: {range: 18}\narrow: {range: 18, projectile_speed: 9, statuses: mark}",
           .statuses = "mark:",
           .foe = "graph: own, walk_speed: 5",
           .foes = {{14, 12}},
           .graph = "root: {rules: [{when: self.distance_from_home > 10, do: evade}, {when: "
                    "self.in_combat, do: [choose_target, flee: 30]}]}"});
  bout.at_foe("poke");
  ASSERT_TRUE(bout.run_until([&] { return bout.foe().location.position.x > 22; }, 5));
  ASSERT_EQ(bout.at_foe("arrow"), Refusal::none);
  ASSERT_TRUE(bout.run_until([&] { return bout.strikes_of("arrow").size() == 2; }, 3));
  EXPECT_EQ(bout.foe().state, BodyState::evading);
  EXPECT_EQ(bout.strikes_of("arrow").back().result, StrikeResult::immune);
  EXPECT_EQ(bout.foe().health.points, 90);
  EXPECT_EQ(bout.stacks(bout.foe(), "mark"), 0);
}

TEST(Shapes, CatchFoesInsideThemAndNobodyBehindAWall) {
  const auto caught = [](const std::string& keys, bool at_self = false) {
    // Ahead; further on; off to the side; behind her; ahead, but behind a wall.
    Bout bout(Card{.skills = "sweep: {range: 10, " + keys + "}",
                   .foes = {{13, 12}, {18, 12}, {14, 15}, {7, 12}, {15, 9}}}
                  .sketch()
                  .paint('#', {12, 10, 5, 1}));
    const RecordId bea = bout.join("Bea", 12, 12);
    EXPECT_EQ(at_self ? bout.at_self("sweep") : bout.at_foe("sweep"), Refusal::none);
    EXPECT_EQ(bout.body(bea)->health.points + bout.hero().health.points, 200);
    return hurt_among(bout, 5);
  };
  EXPECT_THAT(caught("shape: circle, radius: 4.2"), ElementsAre(0, 2));
  EXPECT_THAT(caught("shape: circle, radius: 4", true), ElementsAre(0, 3));
  EXPECT_THAT(caught("shape: cone, angle: 110"), ElementsAre(0, 1, 2));
  EXPECT_THAT(caught("shape: cone, angle: 360"), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(caught("shape: line, width: 3"), ElementsAre(0, 1));
  EXPECT_THAT(caught("shape: line, width: 3, max_targets: 1"), ElementsAre(0));
}

TEST(Shapes, ALineCanBeSidestepped) {
  Bout bout(Card{.foe_skills = "beam: {shape: line, range: 10, cast_time: 2s}",
                 .foe = "graph: monster",
                 .foes = {{15, 12}}});
  ASSERT_TRUE(bout.run_until([&] { return bout.foe().state == BodyState::casting; }, 2));
  bout.walk(bout.ada, 10, 16);
  ASSERT_TRUE(bout.run_until([&] { return bool(bout.foe().vitals.last_skill); }, 2));
  EXPECT_EQ(bout.hero().health.points, 100);
  bout.run(2.5);
  EXPECT_EQ(bout.hero().health.points, 90);
}

TEST(Dashes, CarryTheUserToItsTargetButNotOverWater) {
  const Card card{.skills = "charge: {kind: dash, range: 15, power: 1}", .foes = {{20, 12}}};
  Bout open(card);
  open.at_foe("charge");
  EXPECT_NEAR(glm::distance(open.hero().location.position, open.foe().location.position), 1, 0.1);
  EXPECT_EQ(open.foe().health.points, 90);

  Bout moated(card.sketch().paint('~', {14, 0, 1, 24}));
  EXPECT_EQ(moated.at_foe("charge"), Refusal::none);
  EXPECT_NEAR(moated.hero().location.position.x, 13.5, 0.5);
  EXPECT_EQ(moated.foe().health.points, 100);
}

TEST(KnockBacks, StopAtGroundThatTheVictimMayNotEnter) {
  const auto ends_at = [](char sign, const std::string& of_kind = "") {
    Bout bout(Card{.skills = "shove: {knock_back: 8}", .foe = of_kind}.sketch().paint(
        sign, {15, 0, 1, 24}));
    bout.at_foe("shove");
    return bout.foe().location.position.x;
  };
  EXPECT_GT(ends_at('.'), 18);
  for (const char barrier : {'#', '~', 's'}) {
    EXPECT_NEAR(ends_at(barrier), 14.5, 0.5) << barrier;
  }
  EXPECT_LT(ends_at('.', "immune: knock_back"), 12);
}

TEST(Dying, DamageIsCreditedAndACorpseLiesAsLongAsItsKindSays) {
  Bout bout(Card{.skills = "tap: {}\nsmite: {power: 50}", .foe = "corpse: 12s"});
  bout.at_foe("tap");
  bout.run(1);
  bout.at_foe("tap");
  ASSERT_EQ(bout.foe().contributions.size(), 1);
  EXPECT_EQ(bout.foe().contributions[0].damage, 20);
  bout.at_foe("smite");
  bout.run(11.5);
  EXPECT_NE(bout.body(bout.monster()), nullptr);
  bout.run(1);
  EXPECT_EQ(bout.body(bout.monster()), nullptr);
}

}  // namespace
}  // namespace yonder::test
