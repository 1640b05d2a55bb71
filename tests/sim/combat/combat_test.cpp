#include <gtest/gtest.h>

#include <algorithm>

#include "sim/combat/threat.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

bool has_used(const Stage& stage, const std::string& skill) {
  return std::ranges::count(stage.strikes, stage.world->skills.find(skill), &Strike::skill) > 0;
}

bool is_evading(const Stage& stage, RecordId id) {
  return stage.body(id) && stage.body(id)->state == BodyState::evading;
}

TEST(Skills, AreRefusedOutOfRangeOutOfSightAndOnCooldown) {
  Stage stage(Sketch()
                  .paint('#', {8, 8, 5, 1})
                  .add(spawn("dummy", {20, 12}))
                  .add(spawn("dummy", {10, 5}))
                  .add(spawn("dummy", {40, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea");
  EXPECT_EQ(stage.use(ada, "hit", stage.monster(0)), Refusal::out_of_range);
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(1)), Refusal::out_of_sight);
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(2)), Refusal::unknown_target);
  EXPECT_EQ(stage.use(ada, "shoot", RecordId{12345}), Refusal::unknown_target);
  EXPECT_EQ(stage.use(ada, "maul", stage.monster(0)), Refusal::unknown_skill);
  EXPECT_EQ(stage.use(ada, "no such", stage.monster(0)), Refusal::unknown_skill);
  EXPECT_EQ(stage.use(ada, "hit", ada), Refusal::invalid_target);
  EXPECT_EQ(stage.use(ada, "hit", bea), Refusal::invalid_target);
  EXPECT_TRUE(stage.strikes.empty());

  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(0)), Refusal::none);
  stage.run(0.9);
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(0)), Refusal::on_cooldown);
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster(0)), Refusal::none);
  EXPECT_EQ(stage.body(stage.monster(0))->health.points, 80);
}

TEST(Skills, ACastLandsAfterItsTimeUnlessTheCasterMoves) {
  Stage stage(Sketch().add(spawn("dummy", {20, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea");
  stage.use(ada, "blast", stage.monster());
  stage.use(bea, "blast", stage.monster());
  EXPECT_EQ(stage.use(ada, "shoot", stage.monster()), Refusal::busy);
  stage.order(bea, command::MoveTo{{11, 0, 12}});
  EXPECT_TRUE(stage.strikes.empty());
  stage.run(2);
  ASSERT_EQ(stage.strikes.size(), 1);
  EXPECT_EQ(stage.strikes[0].attacker, ada);
  EXPECT_EQ(stage.strikes[0].damage, 20);
  EXPECT_EQ(stage.use(bea, "blast", stage.monster()), Refusal::on_cooldown);
}

TEST(Skills, ACooldownOutlastsALogout) {
  Stage stage(Sketch().add(spawn("dummy", {20, 12})));
  const RecordId ada = stage.join("Ada");
  stage.use(ada, "blast", stage.monster());
  stage.order(ada, command::Logout{});
  stage.run(5);
  stage.join("Ada");
  EXPECT_EQ(stage.use(ada, "blast", stage.monster()), Refusal::on_cooldown);
  stage.run(5);
  EXPECT_EQ(stage.use(ada, "blast", stage.monster()), Refusal::none);
}

TEST(Monsters, WanderNearHomeAndIgnoreThoseWhoAreNoEnemies) {
  Stage stage(Sketch().add(spawn("boar", {14, 12})));
  stage.join("Ada");
  float farthest_m = 0;
  for (int second = 0; second < 120; ++second) {
    stage.run(1);
    const Body& boar = *stage.body(stage.monster());
    farthest_m = std::max(farthest_m, glm::distance(boar.location.position, boar.home));
  }
  EXPECT_GT(farthest_m, 3);
  EXPECT_LE(farthest_m, 6);
  EXPECT_TRUE(stage.strikes.empty());
}

TEST(Monsters, NoticeAnEnemyChaseItAndUseTheirSkills) {
  Stage stage(Sketch().add(spawn("wolf", {18, 12})));
  const RecordId ada = stage.join("Ada");
  EXPECT_TRUE(
      stage.run_until([&] { return has_used(stage, "maul") && has_used(stage, "hit"); }, 6));
  EXPECT_TRUE(stage.body(ada)->in_combat);
  EXPECT_EQ(stage.mirror.at(stage.monster()).target, ada);
}

TEST(Monsters, DoNotNoticeThroughAWall) {
  Stage stage(Sketch().paint('#', {12, 0, 1, 24}).add(spawn("wolf", {14, 12})));
  const RecordId ada = stage.join("Ada");
  EXPECT_FALSE(stage.run_until([&] { return stage.body(ada)->in_combat; }, 30));
}

TEST(Monsters, RunToWhereTheyLastSawTheirTarget) {
  Stage stage(Sketch().paint('#', {12, 0, 1, 10}).add(spawn("boar", {24, 14})));
  const RecordId ada = stage.join("Ada", 11, 11.5F);
  const RecordId boar = stage.monster();
  stage.use(ada, "shoot", boar);
  stage.order(ada, command::MoveTo{{11, 0, 1}});
  stage.run(1);
  const Percept& memory = *stage.body(boar)->recall(stage.body(ada)->handle);
  EXPECT_FALSE(memory.in_sight);
  EXPECT_GT(memory.position.z, stage.location(ada).position.z + 1);
  EXPECT_TRUE(within(stage.body(boar)->motion.goal, memory.position, 0.6F));
}

TEST(Monsters, CatchAndHitAPlayerWhoRunsAway) {
  Sketch sketch;
  sketch.append("kinds.yaml", "hound: {<<: *boar, leash: 200}").add(spawn("hound", {6, 12}));
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  stage.use(ada, "shoot", stage.monster());
  stage.order(ada, command::Steer{{1, 0, 0}});
  EXPECT_TRUE(stage.run_until([&] { return has_used(stage, "hit"); }, 15));
}

TEST(Leash, PastItAMonsterTakesNoHarmGoesHomeAndIsWholeAgain) {
  Stage stage(Sketch().add(spawn("boar", {20, 12})));
  const RecordId ada = stage.join("Ada", 30, 12);
  const RecordId boar = stage.monster();
  stage.use(ada, "shoot", boar);
  stage.order(ada, command::MoveTo{{45, 0, 12}});
  ASSERT_TRUE(stage.run_until([&] { return is_evading(stage, boar); }, 10));
  EXPECT_FALSE(stage.body(ada)->in_combat);
  EXPECT_EQ(stage.use(ada, "shoot", boar), Refusal::invalid_target);
  ASSERT_TRUE(stage.run_until([&] { return !is_evading(stage, boar); }, 4));
  EXPECT_EQ(stage.body(boar)->location.position, stage.body(boar)->home);
  EXPECT_EQ(stage.body(boar)->health.points, 100);
}

TEST(Leash, ACastThatLandsOnAnEvadingMonsterDoesNothing) {
  Sketch sketch;
  sketch.append("kinds.yaml", "quitter: {<<: *boar, chase_for: 0s}");
  Stage stage(sketch.add(spawn("quitter", {20, 12})));
  const RecordId ada = stage.join("Ada", 30, 12);
  const RecordId bea = stage.join("Bea", 30, 14);
  const RecordId boar = stage.monster();
  stage.use(ada, "shoot", boar);
  stage.order(ada, command::MoveTo{{45, 0, 12}});
  ASSERT_TRUE(stage.run_until([&] { return stage.location(boar).position.x > 33; }, 10));
  ASSERT_EQ(stage.use(bea, "blast", boar), Refusal::none);
  stage.run(1.5);
  EXPECT_TRUE(is_evading(stage, boar));
  EXPECT_FALSE(has_used(stage, "blast"));
  EXPECT_TRUE(stage.body(boar)->threat.empty());
}

TEST(Leash, AWalkHomeThatTakesTooLongStillEndsAtHome) {
  Sketch sketch;
  sketch.append("kinds.yaml", "snail: {<<: *boar, run_speed: 0.1, leash: 3}");
  Stage stage(sketch.add(spawn("snail", {20, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId snail = stage.monster();
  stage.use(ada, "shoot", snail);
  ASSERT_TRUE(stage.run_until([&] { return is_evading(stage, snail); }, 40));
  stage.run(20);
  EXPECT_FALSE(is_evading(stage, snail));
  EXPECT_EQ(stage.body(snail)->location.position, stage.body(snail)->home);
}

TEST(Leash, ShootingFromSafeGroundGivesNoFreeKill) {
  Stage stage(Sketch().paint('s', {0, 0, 15, 24}).add(spawn("wolf", {18, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId wolf = stage.monster();
  stage.run(3);
  EXPECT_FALSE(stage.body(ada)->in_combat);
  stage.use(ada, "shoot", wolf);
  stage.run(4.5);
  EXPECT_TRUE(stage.body(ada)->in_combat);
  EXPECT_GE(stage.location(wolf).position.x, 15);
  EXPECT_TRUE(stage.run_until([&] { return is_evading(stage, wolf); }, 1.5));
}

TEST(Threat, TheTargetChangesAboveATenthInMeleeAndThreeTenthsAtRange) {
  const BodyHandle first{1, 1};
  const BodyHandle second{2, 1};
  for (const auto& [distance_m, enough] : {std::pair{1.0F, 110.0F}, std::pair{10.0F, 130.0F}}) {
    Body body{.id = RecordId::from_hash(RecordType::monster, 0)};
    body.memory = {{.who = first}, {.who = second, .position = {distance_m, 0, 0}}};
    combat::add_threat(body, first, 100);
    combat::choose_target({}, body);
    combat::add_threat(body, second, enough - 0.5F);
    combat::choose_target({}, body);
    EXPECT_EQ(body.target, first);
    combat::add_threat(body, second, 1);
    combat::choose_target({}, body);
    EXPECT_EQ(body.target, second);
  }
}

TEST(Threat, AMonsterTurnsOnWhoeverHurtsItMost) {
  Stage stage(Sketch().add(spawn("boar", {20, 12})));
  const RecordId ada = stage.join("Ada");
  const RecordId bea = stage.join("Bea", 30, 12);
  stage.use(ada, "shoot", stage.monster());
  stage.use(bea, "blast", stage.monster());
  stage.run(0.5);
  EXPECT_EQ(stage.mirror.at(stage.monster()).target, ada);
  stage.run(1);
  EXPECT_EQ(stage.mirror.at(stage.monster()).target, bea);
}

TEST(Threat, CombatEndsForBothWhenEitherLeavesOrDies) {
  Stage stage(Sketch().add(spawn("boar", {8, 4})));
  const RecordId ada = stage.join("Ada", 3, 3);
  const RecordId boar = stage.monster();
  stage.use(ada, "shoot", boar);
  stage.cross(ada, "field#1");
  EXPECT_FALSE(stage.body(ada)->in_combat);
  EXPECT_FALSE(stage.body(boar)->in_combat);

  stage.run(1);
  stage.cross(ada, "hut#1");
  ASSERT_EQ(stage.use(ada, "shoot", boar), Refusal::none);
  EXPECT_TRUE(stage.body(ada)->in_combat);
  stage.kill(boar);
  EXPECT_FALSE(stage.body(ada)->in_combat);
}

TEST(Death, AKillIsInTheLedgerAndReceiptedAndTheMonsterRespawnsOnTime) {
  Stage stage(Sketch().add(spawn("dummy", {15, 12}, 1, "30s")).add(place("yard", {12, 10, 8, 8})));
  const RecordId ada = stage.join("Ada");
  const RecordId dummy = stage.monster();
  while (stage.use(ada, "shoot", dummy) == Refusal::none && stage.receipts.empty()) stage.run(1);

  ASSERT_EQ(stage.driver.ledger().size(), 1);
  const Death death = stage.driver.ledger()[0];
  EXPECT_EQ(death.victim, dummy);
  EXPECT_EQ(death.killer_name, "Ada");
  EXPECT_EQ(death.cause, "shoot");
  EXPECT_EQ(death.place, stage.world->atlas.places.find("yard"));
  EXPECT_TRUE(death.near);
  EXPECT_EQ(std::get<receipt::Killed>(stage.receipts.at(0).receipt.event).death, death.id);
  EXPECT_EQ(stage.mirror.at(dummy).state, BodyState::dead);

  stage.run(29.8);
  EXPECT_FALSE(stage.mirror.contains(dummy));
  stage.run(0.4);
  EXPECT_EQ(stage.mirror.at(dummy).health, 100);
}

TEST(Death, APlayerWaitsAndThenRespawnsAtTheStartEvenFromAnotherSector) {
  Sketch sketch;
  sketch.append("kinds.yaml", "ogre: {<<: *boar, faction: wild, damage: 500}");
  sketch.beyond.push_back(spawn("ogre", {10, 20}));
  Stage stage(sketch);
  const RecordId ada = stage.join("Ada");
  EXPECT_EQ(stage.order(ada, command::Respawn{}), Refusal::not_dead);
  stage.cross(ada, "field#2");
  ASSERT_TRUE(stage.run_until([&] { return !stage.body(ada)->alive(); }, 10));
  EXPECT_EQ(std::get<receipt::Died>(stage.receipts.back().receipt.event).killer, stage.monster());
  EXPECT_EQ(stage.order(ada, command::MoveTo{{6, 0, 20}}), Refusal::dead);
  EXPECT_EQ(stage.order(ada, command::Respawn{}), Refusal::too_soon);

  stage.run(2);
  EXPECT_EQ(stage.order(ada, command::Respawn{}), Refusal::none);
  stage.driver.settle();
  EXPECT_EQ(stage.location(ada), stage.world->players.start);
  EXPECT_EQ(stage.body(ada)->health.points, 100);
}

}  // namespace
}  // namespace yonder::test
