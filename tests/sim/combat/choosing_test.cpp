#include <gmock/gmock.h>

#include <set>

#include "sim/combat/casting.h"
#include "tests/sim/combat/bout.h"

namespace yonder::test {
namespace {

// A monster whose basic attack does nothing, beside Ada, who can take a great deal.
Card brawler(const std::string& skills) {
  return {.skills =
              "cut: {range: 18, cooldown: 50ms}\nchant: {kind: buff, cast_time: 2s}\ntake: {kind: "
              "buff, statuses: mark}",
          .statuses = "mark:\nenraged: {stats: {damage: 100%}}",
          .hero = "health: 100000",
          .foe_skills = "nip: {power: 0, range: 18}\n" + skills,
          .foe = "graph: monster"};
}

// Whether a skill with this condition goes unused for 2 s, and is used once the deed is done.
void expect_used_only_after(const std::string& when, const std::function<void(Bout&)>& deed,
                            std::vector<Rectangle> foes = {{11, 12}}) {
  Card card = brawler("it: {range: 18, when: '" + when + "'}");
  card.foes = std::move(foes);
  Bout bout(card);
  bout.run(2);
  EXPECT_FALSE(bout.strikes_of("nip").empty()) << when;
  EXPECT_TRUE(bout.strikes_of("it").empty()) << when;
  deed(bout);
  bout.run(1);
  EXPECT_FALSE(bout.strikes_of("it").empty()) << when;
}

TEST(Choosing, ASkillWaitsForItsCondition) {
  const auto cut = [](Bout& bout) { bout.at_foe("cut"); };
  expect_used_only_after("self.health < 95%", cut);
  expect_used_only_after("self.hit_in_melee", cut);
  expect_used_only_after("self.hit_from_afar and not self.hit_in_melee", cut, {{20, 12}});
  expect_used_only_after("ally.health < 95%", cut, {{11, 12}, {12, 12}});
  expect_used_only_after("target.casting", [](Bout& bout) { bout.at_self("chant"); });
  expect_used_only_after("target.has(mark)", [](Bout& bout) { bout.at_self("take"); });
  expect_used_only_after("self.combat_time > 4s", [](Bout& bout) { bout.run(2); });
  expect_used_only_after("self.attackers >= 2",
                         [](Bout& bout) { bout.use(bout.join("Bea"), "cut", bout.monster()); });
}

TEST(Choosing, TheHighestPriorityThatIsReadyGoesFirstAndAnotherMayFollowIt) {
  Bout bout(brawler(
      "low: {priority: 1, cooldown: 1min}\nhigh: {priority: 2, cooldown: 1min}\nunlisted: {}\n"
      "next: {priority: 3, when: after(low)}"));
  ASSERT_TRUE(bout.run_until([&] { return bout.strikes.size() == 5; }, 5));
  std::string order;
  for (const Strike& strike : bout.strikes) order += bout.world->skills[strike.skill].name + " ";
  EXPECT_EQ(order, "high low next nip nip ");
}

TEST(Choosing, EqualsAreDrawnByWeight) {
  Bout bout(brawler("often: {weight: 3, cooldown: 50ms}\nseldom: {weight: 1, cooldown: 50ms}"));
  bout.run(80);
  EXPECT_NEAR(double(bout.strikes_of("often").size()), 300, 30);
  EXPECT_NEAR(double(bout.strikes_of("seldom").size()), 100, 30);
}

TEST(Choosing, ACooldownIsDrawnFromItsRangeAtEachUse) {
  Bout bout(brawler("it: {priority: 1, cooldown: [1s, 1200ms]}"));
  std::set<Tick> cooldowns;
  for (int second = 0; second < 60; ++second) {
    bout.run(1);
    const SkillUse* use = combat::last_use(bout.foe(), bout.world->skills.find("it"));
    if (use) cooldowns.insert(use->ready_at - use->began);
  }
  EXPECT_THAT(cooldowns, testing::ElementsAre(20, 21, 22, 23, 24));
}

TEST(Choosing, ASkillThatFailsItsChanceGivesWayAndWaitsForItsRetry) {
  // One that is used waits as long as one that is not, so each has 400 chances.
  Bout bout(brawler("high: {priority: 1, chance: 25%}\nlow: {chance: 75%}"));
  bout.run(400);
  EXPECT_NEAR(double(bout.strikes_of("high").size()), 100, 30);
  EXPECT_NEAR(double(bout.strikes_of("low").size()), 300, 30);
}

TEST(Choosing, AWipeThatStrikesAPlayerClearsItsUsersTable) {
  Bout bout(brawler("it: {threat: {wipe: true}, when: self.combat_time > 2s}"));
  bout.at_foe("cut");
  bout.run(1);
  EXPECT_EQ(bout.foe().threat.at(0).amount, 10);
  bout.run(2);
  EXPECT_EQ(bout.foe().threat.at(0).amount, 0);
}

TEST(Choosing, AHealerTendsItsMostHurtAllyAndNobodyWhoIsWhole) {
  Card card = brawler("mend: {kind: heal, range: 10, amount: 100%, priority: 1}");
  card.foes = {{11, 12}, {14, 12}};
  Bout bout(card);
  bout.run(2);
  EXPECT_TRUE(bout.strikes_of("mend").empty());
  bout.at_foe("cut", 1);
  bout.run(1);
  EXPECT_EQ(bout.strikes_of("mend").at(0).target, bout.monster(1));
  EXPECT_EQ(bout.foe(1).health.points, 100);
}

TEST(Choosing, AGraphUsesASkillOnItselfOutOfCombat) {
  for (const std::string leaf : {"{use_skill: brace}", "use_best_skill"}) {
    Card card = brawler("brace: {kind: buff, statuses: mark, cast_time: 1s, priority: 1}");
    card.foe = "graph: own";
    card.graph = "root: [" + leaf + ", gain_status: enraged, wait: 1min]";
    Bout bout(card);
    bout.run(0.9);
    EXPECT_EQ(bout.foe().vitals.statuses.size(), 0);
    bout.run(1);
    EXPECT_EQ(bout.foe().vitals.statuses.size(), 2);
    EXPECT_FALSE(bout.foe().in_combat);
  }
}

TEST(Choosing, AttackStrikesTheSelectorsPickWhoeverHasMostThreat) {
  Card card = brawler("");
  card.foe = "graph: own";
  card.foes = {{20, 12}};
  card.graph =
      "root: {rules: [{do: choose_target, fall_through: true}, {when: self.in_combat, do: {attack: "
      "nearest}}]}";
  Bout bout(card);
  const RecordId bea = bout.join("Bea", 19, 12);
  bout.use(bea, "cut", bout.monster());
  for (int blows = 0; blows < 3; ++blows) bout.at_foe("cut");
  bout.run(3);
  EXPECT_EQ(bout.foe().target, bout.hero().handle);
  EXPECT_EQ(bout.strikes_of("nip").back().target, bea);
}

TEST(Choosing, APhaseIsAStateAndAStatusAndAnEvadeUndoesIt) {
  Card card = brawler("rend: {when: self.has(enraged)}");
  card.foe = "graph: own, stalemate: 1min";
  card.graph = R"(
root:
  machine:
    states:
      steady: {do: monster, transitions: [{when: self.health < 85%, to: furious}]}
      furious: {enter: {gain_status: enraged}, do: monster, transitions: [{when: self.health == 100%, to: steady}]}
)";
  Bout bout(card);
  bout.run(2);
  EXPECT_TRUE(bout.strikes_of("rend").empty());
  for (int blows = 0; blows < 2; ++blows) bout.at_foe("cut");
  bout.run(1);
  EXPECT_EQ(bout.strikes_of("rend").at(0).damage, 20);
  bout.kill(bout.ada);
  bout.run(3);
  EXPECT_EQ(bout.foe().vitals.stats[stat::damage], 10);
  EXPECT_EQ(bout.foe().health.points, 100);
}

TEST(Triggers, AgeCountsFromARespawn) {
  Card card = brawler("roar: {when: self.age < 2s, cooldown: 1min}");
  Bout bout(card);
  bout.run(3);
  bout.strikes.clear();
  bout.kill(bout.monster());
  bout.run(29);
  EXPECT_TRUE(bout.strikes_of("roar").empty());
  bout.run(4);
  EXPECT_EQ(bout.strikes_of("roar").size(), 1);
}

TEST(Triggers, ALastSkillLandsOnceAndMayKillInItsTurn) {
  Bout bout(Card{.skills = "smite: {power: 10}",
                 .foe_skills = "burst: {trigger: death, shape: circle, target: self, power: 10}"});
  bout.at_foe("smite");
  EXPECT_EQ(bout.strikes_of("burst").size(), 1);
  EXPECT_FALSE(bout.hero().alive());
  EXPECT_THAT(bout.violations(), testing::IsEmpty());
  EXPECT_EQ(bout.driver.ledger().size(), 2);
}

TEST(Minions, AreCappedJoinTheFightAndAreReplacedWhenTheyDie) {
  Bout bout(brawler(
      "call: {kind: summon, summon: {kind: imp, count: 2, limit: 3}, when: self.minions < 9}"));
  bout.run(5);
  ASSERT_EQ(bout.minions().size(), 3);
  EXPECT_FALSE(bout.strikes_of("hit").empty());
  EXPECT_EQ(bout.use(bout.ada, "cut", bout.minions()[0]->id), Refusal::none);
  EXPECT_EQ(bout.minions().size(), 2);
  bout.run(7);
  EXPECT_EQ(bout.minions().size(), 3);
  EXPECT_TRUE(bout.driver.ledger().empty());
}

TEST(Minions, AreCappedInASectorToo) {
  Card card = brawler("call: {kind: summon, trigger: spawn, summon: {kind: plain, count: 16}}");
  card.foe = "";
  Bout bout(card.sketch().add(spawn("foe", {14, 4, 12, 16}, 70)));
  bout.run(0.2);
  EXPECT_EQ(bout.minions().size(), 1024);
}

TEST(Minions, GoWhenTheirSummonerDiesEvadesOrFolds) {
  const auto left_after = [](const std::function<void(Bout&)>& deed) {
    Bout bout(brawler("call: {kind: summon, summon: imp, priority: 1, cooldown: 1h}"));
    bout.run(2);
    EXPECT_EQ(bout.minions().size(), 1);
    deed(bout);
    bout.run(2);
    return bout.minions().size();
  };
  EXPECT_EQ(left_after([](Bout&) {}), 1);
  EXPECT_EQ(left_after([](Bout& bout) { bout.kill(bout.monster()); }), 0);
  EXPECT_EQ(left_after([](Bout& bout) { bout.kill(bout.ada); }), 0);
  EXPECT_EQ(left_after([](Bout& bout) {
              bout.driver.pin({cell_at(bout.world->atlas, bout.foe().location), Pin::As::far});
            }),
            0);
}

TEST(Minions, OfAPlayerEarnThePlayerTheKillAndGoInTime) {
  Bout bout(Card{.skills = "cut: {}\ncall: {kind: summon, summon: {kind: imp, lasts: 15s}}"});
  bout.at_self("call");
  EXPECT_EQ(bout.at_self("call"), Refusal::on_cooldown);
  bout.at_foe("cut");
  bout.run(3);
  EXPECT_EQ(bout.at_self("call"), Refusal::not_allowed);
  ASSERT_EQ(bout.foe().contributions.size(), 1);
  EXPECT_GT(bout.foe().contributions[0].damage, 10);
  bout.run(11);
  ASSERT_EQ(bout.driver.ledger().size(), 1);
  EXPECT_EQ(bout.driver.ledger()[0].killer, bout.ada);
  EXPECT_EQ(bout.minions().size(), 1);
  bout.run(1.5);
  EXPECT_EQ(bout.minions().size(), 0);
}

TEST(Minions, ThatADeathSummonsOutliveItAndAttackTheKiller) {
  Bout bout(
      Card{.skills = "smite: {power: 10}",
           .hero = "health: 5000",
           .foe_skills =
               "split: {kind: summon, trigger: death, summon: {kind: imp, count: 2, lasts: 10s}}"});
  bout.at_foe("smite");
  bout.run(9);
  EXPECT_EQ(bout.minions().size(), 2);
  EXPECT_FALSE(bout.strikes_of("hit").empty());
  bout.run(2);
  EXPECT_EQ(bout.minions().size(), 0);
}

}  // namespace
}  // namespace yonder::test
