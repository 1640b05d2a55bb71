#include <gmock/gmock.h>

#include <algorithm>

#include "tests/sim/combat/bout.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;

// Ada's skill `give` gives the status `it`, which has these keys.
Card giving(const std::string& keys) {
  return {.skills =
              "give: {kind: debuff, statuses: it, cooldown: 50ms}\ncut: {}\ntake: {kind: buff, "
              "statuses: it}",
          .statuses = "it: {" + keys + "}"};
}

TEST(Statuses, DamageComesOnEveryTurnForEachStackUpToTheLimit) {
  Bout bout(giving("duration: 3s, damage: 2, max_stacks: 2"));
  for (int times = 0; times < 3; ++times) bout.at_foe("give");
  EXPECT_EQ(bout.stacks(bout.foe(), "it"), 2);
  bout.run(5);
  EXPECT_EQ(bout.foe().health.points, 88);
  EXPECT_EQ(bout.stacks(bout.foe(), "it"), 0);
}

TEST(Statuses, TheLastTurnFallsOnTheTickThatTheyEnd) {
  Bout bout(giving("duration: 2s, damage: {power: 0.5}"));
  bout.at_foe("give");
  bout.run(1.95);
  EXPECT_EQ(bout.foe().health.points, 95);
  bout.run(0.05);
  EXPECT_EQ(bout.foe().health.points, 90);
  EXPECT_EQ(bout.stacks(bout.foe(), "it"), 0);
}

TEST(Statuses, AreRefreshedExtendedOrKeptWhenGivenAgain) {
  const auto ticks_added = [](const std::string& renewal, int times) {
    Bout bout(giving("duration: 4s, renewal: " + renewal));
    bout.at_foe("give");
    const Tick first = bout.foe().vitals.statuses.at(0).ends;
    for (int again = 0; again < times; ++again) bout.at_foe("give");
    return bout.foe().vitals.statuses.at(0).ends - first;
  };
  EXPECT_EQ(ticks_added("refresh", 5), 5);
  EXPECT_EQ(ticks_added("keep", 5), 0);
  EXPECT_EQ(ticks_added("extend", 1), 80);
  EXPECT_EQ(ticks_added("extend", 5), 165);
}

TEST(Statuses, AreHeldApartForEachGiverOnlyIfTheySaySo) {
  for (const bool apart : {false, true}) {
    Bout bout(giving(apart ? "per_source: true" : ""));
    bout.at_foe("give");
    bout.use(bout.join("Bea"), "give", bout.monster());
    EXPECT_EQ(bout.foe().vitals.statuses.size(), apart ? 2 : 1);
  }
}

TEST(Statuses, AFullBodyGivesUpTheOneThatWouldEndSoonest) {
  Card card;
  std::string names;
  for (int nth = 0; nth < 33; ++nth) {
    const std::string name = "s" + std::to_string(nth);
    card.statuses += name + (nth == 7 ? ": {duration: 5s}\n" : ": {duration: 9s}\n");
    names += name + ",";
  }
  card.skills = "all: {statuses: [" + names + "]}";
  Bout bout(card);
  bout.at_foe("all");
  EXPECT_EQ(bout.foe().vitals.statuses.size(), 32);
  EXPECT_EQ(bout.stacks(bout.foe(), "s7"), 0);
}

TEST(Statuses, ADeathByOneIsCreditedToItsGiverAndScenariosHearOfItsTurns) {
  Card card = giving("damage: 60%");
  card.foe = "scenarios: [listen]";
  Bout bout(card.sketch()
                .append("scenarios.yaml", "listen:")
                .append("scenarios/listen.lua",
                        "return {damaged = function(self, event) if event.status then error('by ' "
                        ".. event.status) end end}"));
  bout.at_foe("give");
  bout.run(2.5);
  ASSERT_EQ(bout.driver.ledger().size(), 1);
  EXPECT_EQ(bout.driver.ledger()[0].killer, bout.ada);
  EXPECT_EQ(bout.driver.ledger()[0].cause, "it");
  EXPECT_EQ(bout.stacks(bout.foe(), "it"), 0);
  EXPECT_THAT(bout.reports, ElementsAre(testing::HasSubstr("by it")));
}

TEST(Statuses, HealOverTime) {
  Card card = giving("duration: 2s, healing: 3");
  card.foe_skills = "nip: {cooldown: 1min}";
  card.foe = "graph: monster";
  Bout bout(card);
  ASSERT_TRUE(bout.run_until([&] { return bout.hero().health.points == 90; }, 2));
  bout.at_self("take");
  bout.run(4);
  EXPECT_EQ(bout.hero().health.points, 96);
}

TEST(Statuses, ASlowShortensEveryStepUntilItEnds) {
  Bout bout(giving("duration: 2s, stats: {speed: -60%}"));
  bout.at_self("take");
  bout.order(bout.ada, command::Steer{{1, 0, 0}});
  bout.run(1.95);
  EXPECT_NEAR(bout.hero().location.position.x, 14.5, 0.05);
  bout.run(1);
  EXPECT_NEAR(bout.hero().location.position.x, 19.5, 0.05);
}

TEST(Statuses, ADispelTakesTheNewestOfTheRightSortThatItMay) {
  Bout bout(Card{
      .skills =
          "all: {kind: buff, statuses: [old, new, curse, boon]}\ncleanse: {kind: buff, dispel: 1}",
      .statuses = "old: {stats: {damage: -1}}\nnew: {damage: 1}\ncurse: {damage: 1, dispellable: "
                  "false}\nboon: {stats: {damage: 1}}"});
  bout.at_self("all");
  bout.at_self("cleanse");
  EXPECT_EQ(bout.stacks(bout.hero(), "new"), 0);
  EXPECT_EQ(bout.hero().vitals.statuses.size(), 3);
}

TEST(Statuses, LastThroughGatesAndLogoutsAlongWithEnergy) {
  Bout bout(Card{.skills = "take: {kind: buff, statuses: it, cost: 80}",
                 .statuses = "it: {duration: 20s, stats: {damage: 5, health: 50}, healing: 50}",
                 .hero = "energy: 100, energy_regain: 1%",
                 .foes = {}});
  bout.at_self("take");
  const Atlas& atlas = bout.world->atlas;
  const auto gate = std::ranges::find(atlas.portals, atlas.maps.find("beyond"),
                                      [](const PortalDef& portal) { return portal.arrival.map; });
  bout.cross(bout.ada, gate->name);
  ASSERT_EQ(bout.map_of(bout.ada), "beyond");
  EXPECT_EQ(bout.hero().vitals.stats[stat::damage], 15);
  EXPECT_EQ(bout.hero().health.points, 150);
  EXPECT_NEAR(bout.hero().vitals.energy, 23, 2);
  bout.order(bout.ada, command::Logout{});
  bout.run(30);
  bout.join("Ada");
  EXPECT_NEAR(bout.hero().vitals.energy, 53, 2);
  bout.run(15);
  EXPECT_EQ(bout.stacks(bout.hero(), "it"), 1);
  bout.run(4);
  EXPECT_EQ(bout.stacks(bout.hero(), "it"), 0);
}

TEST(Traits, EachRefusesWhatItForbidsUntilItEnds) {
  // A walk, the basic attack, another skill, a dash.
  const auto refused = [](const std::string& trait, double after_s = 0) {
    Bout bout(Card{.skills = "cut: {range: 9}\nzap: {range: 9}\nleap: {kind: dash, silenceable: "
                             "false}\ntake: {kind: buff, statuses: it}",
                   .statuses = "it: {duration: 1s, traits: " + trait + "}"});
    bout.at_self("take");
    bout.run(after_s);
    return std::vector{bout.order(bout.ada, command::MoveTo{{9, 0, 12}}) == Refusal::controlled,
                       bout.at_foe("cut") == Refusal::controlled,
                       bout.at_foe("zap") == Refusal::controlled,
                       bout.at_self("leap") == Refusal::controlled};
  };
  EXPECT_THAT(refused("stunned"), ElementsAre(true, true, true, true));
  EXPECT_THAT(refused("feared"), ElementsAre(true, true, true, true));
  EXPECT_THAT(refused("rooted"), ElementsAre(true, false, false, true));
  EXPECT_THAT(refused("silenced"), ElementsAre(false, false, true, false));
  EXPECT_THAT(refused("stunned", 1), ElementsAre(false, false, false, false));
}

TEST(Traits, AStunBreaksOffEvenAnUninterruptibleCastButNotOnTheImmune) {
  for (const bool immune : {false, true}) {
    Card card = giving("duration: 5s, traits: stunned");
    card.foe_skills = "nuke: {cast_time: 2s, interruptible: false}";
    card.foe = immune ? "graph: monster, immune: stunned" : "graph: monster";
    Bout bout(card);
    ASSERT_TRUE(bout.run_until([&] { return bout.foe().state == BodyState::casting; }, 2));
    bout.at_foe("give");
    bout.run(3);
    EXPECT_EQ(bout.strikes_of("nuke").size(), immune ? 1 : 0);
    EXPECT_EQ(bout.strikes_of("give").at(0).result,
              immune ? StrikeResult::immune : StrikeResult::hit);
  }
}

TEST(Traits, FearDrivesItsBearerAwayWithinItsBoundsAndThenLetsItStop) {
  Bout bout(giving("duration: 3s, traits: feared").sketch().paint('s', {17, 0, 9, 24}));
  bout.at_foe("give");
  bout.run(3);
  EXPECT_NEAR(bout.foe().location.position.x, 16.5, 0.5);
  EXPECT_EQ(bout.foe().state, BodyState::idle);
}

TEST(Traits, TheHiddenAreUnknownUntilAShapeHurtsThem) {
  Bout bout(Card{.skills = "cut: {}\nsweep: {shape: circle}",
                 .statuses = "veil: {traits: stealthed}",
                 .foe_skills = "lurk: {kind: buff, statuses: veil, trigger: spawn}"});
  bout.run(0.1);
  EXPECT_EQ(bout.at_foe("cut"), Refusal::unknown_target);
  EXPECT_EQ(bout.at_self("sweep"), Refusal::none);
  EXPECT_EQ(bout.at_foe("cut"), Refusal::none);
  EXPECT_EQ(bout.foe().health.points, 80);
}

TEST(Traits, StealthSurvivesAWalkAndFeigningDoesNotAndNeitherSurvivesASkill) {
  for (const std::string trait : {"stealthed", "feigning"}) {
    Bout bout(giving("traits: " + trait));
    bout.at_self("take");
    bout.walk(bout.ada, 10.1F, 12);
    EXPECT_EQ(bout.stacks(bout.hero(), "it"), trait == "stealthed" ? 1 : 0);
    bout.run(1);
    bout.at_self("take");
    EXPECT_EQ(bout.stacks(bout.hero(), "it"), 1);
    bout.at_foe("cut");
    EXPECT_EQ(bout.stacks(bout.hero(), "it"), 0);
  }
}

TEST(Traits, TheImmuneTakeNeitherBlowsNorTurns) {
  Bout bout(Card{.skills = "give: {kind: debuff, statuses: [rot, ward]}\ncut: {}",
                 .statuses = "rot: {damage: 5}\nward: {traits: immune, duration: 2.5s}"});
  bout.at_foe("give");
  bout.at_foe("cut");
  bout.run(3.5);
  EXPECT_EQ(bout.foe().health.points, 95);
}

TEST(Traits, OneThatPointsAndIsGivenToItsUserPointsAtTheSkillsTarget) {
  Bout bout(Card{.skills = "feint: {kind: buff, range: 9, self_statuses: [sly, quick]}",
                 .statuses = "sly: {traits: redirecting}\nquick:"});
  const RecordId bea = bout.join("Bea");
  bout.use(bout.ada, "feint", bea);
  EXPECT_EQ(bout.hero().vitals.statuses.at(0).source, bout.body(bea)->handle);
  EXPECT_EQ(bout.hero().vitals.statuses.at(1).source, bout.hero().handle);
}

TEST(Shields, AbsorbBeforeHealthAndRechargeAfterAPause) {
  Bout bout(Card{.skills = "cut: {cooldown: 50ms}",
                 .statuses = "ward: {absorb: 15}",
                 .foe_skills = "guard: {kind: buff, statuses: ward, trigger: spawn}",
                 .foe = "shield: 12, shield_regain: 50%, shield_delay: 3s"});
  bout.run(0.1);
  for (int blows = 0; blows < 2; ++blows) bout.at_foe("cut");
  EXPECT_EQ(bout.stacks(bout.foe(), "ward"), 0);
  EXPECT_EQ(bout.foe().vitals.shield, 7);
  bout.at_foe("cut");
  EXPECT_EQ(bout.strikes.back().absorbed, 7);
  EXPECT_EQ(bout.foe().health.points, 97);
  bout.run(3);
  EXPECT_EQ(bout.foe().vitals.shield, 0);
  bout.run(2.1);
  EXPECT_EQ(bout.foe().vitals.shield, 12);
}

}  // namespace
}  // namespace yonder::test
