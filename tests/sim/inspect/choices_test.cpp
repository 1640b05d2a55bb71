#include "sim/inspect/choices.h"

#include <gmock/gmock.h>

#include <map>

#include "sim/combat/threat.h"
#include "sim/inspect/brains.h"
#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

using combat::SkillVerdict;
using combat::TargetVerdict;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::UnorderedElementsAre;

// One foe at 20,12, which is traced.
struct Duel : Stage {
  static Sketch sketch(const std::string& graph, const std::string& skills,
                       const std::string& names) {
    Sketch made;
    made.append("skills.yaml", R"(
dart: &ranged {range: 18, cooldown: 50ms}
taunt: {<<: *ranged, kind: debuff, statuses: taunted}
hide: {<<: *ranged, kind: buff, statuses: hidden}
bubble: {<<: *ranged, kind: buff, statuses: bubbled}
nip: {power: 0, range: 18}
)" + skills);
    made.files["statuses.yaml"] =
        "taunted: {duration: 3s, traits: taunted}\nhidden: {traits: stealthed}\nbubbled: {traits: "
        "immune}\n";
    made.files["kinds.yaml"] =
        "hero: {faction: players, health: 100000, damage: 10, skills: [dart, taunt, hide, "
        "bubble]}\n"
        "foe: {health: 1000, energy: 5, damage: 1, healing: 0%, graph: own, skills: [nip" +
        names + "]}\n";
    made.files["graphs/own.yaml"] = graph;
    made.files["graphs/nap.yaml"] = "root: {wait: 1s}";
    return made.add(spawn("foe", {20, 12}));
  }

  explicit Duel(const std::string& graph, const std::string& skills = "",
                const std::string& names = "")
      : Stage(sketch(graph, skills, names)) {
    driver.trace(it);
  }

  const SectorState& field() const { return driver.sector(driver.owner_of(it)).state(); }
  const Body& foe() const { return *body(it); }
  const combat::Reasons& reasons() const { return *inspect::reasons_of(field(), it); }
  void dart(RecordId player, int times) {
    for (int done = 0; done < times; ++done) ASSERT_EQ(use(player, "dart", it), Refusal::none);
    run(0.3);
  }

  std::map<std::string, std::string> why(const combat::TargetWeighing& weighing) const {
    std::map<std::string, std::string> by_name;
    for (const combat::Contender& one : weighing.contenders)
      by_name[inspect::name_of(field(), one.threat.who)] =
          inspect::reason_for(field(), weighing, one);
    return by_name;
  }
  std::map<std::string, std::string> why_target() const {
    return why(combat::weigh_targets(field().now, foe()));
  }
  std::map<std::string, std::string> why(const combat::SkillWeighing& weighing) const {
    std::map<std::string, std::string> by_name;
    for (const combat::Appraisal& one : weighing.appraisals)
      by_name[world->skills[one.skill].name] = inspect::reason_for(field(), foe(), weighing, one);
    return by_name;
  }

  RecordId it = monster();
  RecordId ada = join("Ada");
};

constexpr const char* only_aims = "root: {force_success: choose_target}";
constexpr const char* fights =
    "root: {rules: [{do: choose_target, fall_through: true}, {do: attack}]}";

TEST(WhyTarget, ItGivesTheMarginThatWasMissedAndThenTheOneThatWasPassed) {
  Duel duel(only_aims);
  EXPECT_EQ(inspect::summary_of(duel.field(), combat::weigh_targets(duel.field().now, duel.foe())),
            "It has no target: nobody is on its threat table.");
  const RecordId bea = duel.join("Bea", 12, 12);
  const RecordId cy = duel.join("Cy", 19, 12);
  duel.dart(duel.ada, 10);
  duel.dart(bea, 12);
  duel.dart(cy, 10);
  EXPECT_THAT(
      duel.why_target(),
      ElementsAre(
          Pair("Ada", "they are its target, and nobody passes their threat of 100.0 by the margin"),
          Pair("Bea",
               "their threat of 120.0 does not pass the 130.0 needed to overtake Ada (130% of "
               "theirs, at range)"),
          Pair("Cy", HasSubstr("the 110.0 needed to overtake Ada (110% of theirs, in melee)"))));
  duel.dart(bea, 2);
  ASSERT_EQ(duel.foe().target, duel.body(bea)->handle);
  EXPECT_THAT(inspect::summary_of(duel.field(), duel.reasons().last_change.value()),
              HasSubstr("It turns from Ada to Bea: their threat of 140.0 passes the 130.0 needed"));
}

TEST(WhyTarget, ClaimsAreGivenAsTheReasonWhateverTheThreat) {
  Duel duel(only_aims);
  const RecordId bea = duel.join("Bea");
  const RecordId cy = duel.join("Cy");
  const RecordId di = duel.join("Di");
  for (const RecordId player : {duel.ada, bea, cy}) duel.dart(player, 3);
  duel.use(bea, "hide", bea);
  duel.use(cy, "bubble", cy);
  duel.use(di, "taunt", duel.it);
  duel.run(0.3);
  EXPECT_THAT(duel.why_target(),
              ElementsAre(Pair("Ada", "Di has taunted it"), Pair("Bea", HasSubstr("stealthed")),
                          Pair("Cy", HasSubstr("a last resort")),
                          Pair("Di", HasSubstr("they have taunted it"))));
}

TEST(WhyTarget, OnAnyTableItNamesTheOneWhoIsReallyChosen) {
  const Duel duel(only_aims);
  Random dice{7};
  std::map<TargetVerdict, int> seen;
  for (int round = 0; round < 2000; ++round) {
    Body body;
    const auto count = static_cast<std::uint32_t>(dice.below(6));
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      const BodyHandle who{slot, 1};
      body.threat.push_back({who, static_cast<float>(dice.below(12)),
                             static_cast<Claim>(dice.below(4)), static_cast<Reach>(dice.below(3))});
      if (dice.below(8) > 0) body.memory.push_back({who, {dice.between(0.0F, 6.0F), 0, 0}});
      if (dice.below(3) == 0) body.target = who;
    }
    const combat::TargetWeighing weighing = combat::weigh_targets(duel.field().now, body);
    combat::choose_target(duel.world->engagement, body);
    ASSERT_EQ(weighing.chosen, body.target);
    for (const combat::Contender& one : weighing.contenders) {
      ++seen[one.verdict];
      ASSERT_EQ(one.verdict == TargetVerdict::chosen, one.threat.who == body.target);
      ASSERT_TRUE(one.verdict != TargetVerdict::within_margin || one.threat.amount <= one.needed);
      ASSERT_FALSE(inspect::reason_for(duel.field(), weighing, one).empty());
    }
  }
  EXPECT_EQ(seen.size(), 7);
}

TEST(WhySkill, EachSkillGetsTheFirstThingThatRuledItOut) {
  Duel duel(fights, R"(
big: {range: 18, priority: 5, cooldown: 1min}
small: {range: 18, priority: 1, cooldown: 1min}
dear: {range: 18, priority: 9, cost: 50}
last: {range: 18, priority: 9, when: 'self.health < 30% and since(big) > 2s'}
short: {range: 2, priority: 9}
other: {range: 18, priority: 9, target: second}
rare: {range: 18, priority: 9, chance: 0.01%}
manual: {range: 18})",
            ", big, small, dear, last, short, other, rare, manual");
  duel.use(duel.ada, "dart", duel.it);
  ASSERT_TRUE(duel.run_until([&] { return !duel.foe().vitals.uses.empty(); }, 2));
  const combat::SkillWeighing first = duel.reasons().last_skill.value();
  EXPECT_EQ(inspect::summary_of(duel.field(), duel.foe(), first),
            "It chooses big on Ada: its priority of 5 is the highest of those that can be used.");
  EXPECT_THAT(
      duel.why(first),
      UnorderedElementsAre(
          Pair("nip", HasSubstr("basic attack, for when")), Pair("big", HasSubstr("highest")),
          Pair("small", "it could be used, but its priority of 1 is not the highest"),
          Pair("dear", "it costs 50 energy, and there is 5.0"),
          Pair("last",
               "its condition 'self.health < 30% and since(big) > 2s' is false: self.health is "
               "99%, since(big) is without limit"),
          Pair("short", ContainsRegex("Ada is [0-9.]+ m away, and it reaches 2 m")),
          Pair("other", "'second' picks nobody"),
          Pair("rare", "it won, but failed its chance of 0.01%"),
          Pair("manual", HasSubstr("not automatic"))));

  duel.run(3);
  const auto now = duel.why(inspect::weigh_skills(duel.field(), duel.foe()));
  EXPECT_THAT(now.at("big"), HasSubstr("not ready for another 57"));
  EXPECT_THAT(now.at("last"), HasSubstr("since(big) is 3s"));
  EXPECT_THAT(duel.why(duel.reasons().last_skill.value()).at("nip"),
              HasSubstr("no other skill can be used"));
}

TEST(WhySkill, TheLastChoiceIsAlwaysTheSkillThatWasBegunAndLotsGiveTheirWeights) {
  Duel duel(fights,
            "often: {range: 18, weight: 3, cooldown: 50ms}\nseldom: {range: 18, weight: 1, "
            "cooldown: 50ms}",
            ", often, seldom");
  duel.dart(duel.ada, 1);
  std::map<std::string, int> reasons;
  for (int turn = 0; turn < 60; ++turn) {
    duel.run(0.2);
    const combat::SkillWeighing last = duel.reasons().last_skill.value();
    const SkillUse begun = std::ranges::max(duel.foe().vitals.uses, {}, &SkillUse::began);
    ASSERT_EQ(last.chosen, begun.skill);
    ASSERT_EQ(last.tick, begun.began);
    ++reasons[duel.why(last).at("seldom")];
  }
  EXPECT_THAT(
      reasons,
      ElementsAre(Pair("it lost the lots to often, with a weight of 1 in 4", testing::Gt(30)),
                  Pair("it won the lots at priority 0, with a weight of 1 in 4", testing::Gt(3))));
}

TEST(WhySkill, OneThatTheGraphNamesIsAllThatWasWeighed) {
  Duel duel("root: [choose_target, use_skill: manual]", "manual: {range: 18}", ", manual");
  duel.dart(duel.ada, 1);
  const combat::SkillWeighing last = duel.reasons().last_skill.value();
  EXPECT_THAT(duel.why(last), ElementsAre(Pair("manual", "its graph names it")));
  EXPECT_EQ(last.appraisals.front().verdict, SkillVerdict::chosen);
}

TEST(Brain, ANodeCountsAsEnteredOnlyInTheTickOfItsEntry) {
  Duel duel(
      "root: {rules: [{name: fight, when: self.in_combat, do: keep_running}, {name: idle, do: "
      "keep_running}]}");
  duel.run(1);
  duel.send(duel.ada, command::UseSkill{duel.world->skills.find("dart"), duel.it});
  int entries = 0;
  for (int tick = 0; tick < 20; ++tick) {
    duel.run(tick_seconds);
    entries += inspect::entered_node(duel.field(), duel.it, "rules/fight") ? 1 : 0;
    EXPECT_FALSE(inspect::entered_node(duel.field(), duel.it, "rules/idle"));
  }
  EXPECT_EQ(entries, 1);
  EXPECT_THAT(inspect::report_brain(duel.field(), duel.it).own.value().active,
              ElementsAre("rules/fight/keep_running"));
}

TEST(Brain, AnInterruptionIsReportedApartUnderItsPrefix) {
  Duel duel("root: keep_running");
  duel.driver.send(
      {.to_record = duel.it,
       .message = InterruptOrder{RecordId::from_hash(RecordType::act, 1 << 20), "nap"}});
  ASSERT_TRUE(duel.run_until(
      [&] { return inspect::entered_node(duel.field(), duel.it, "interruption/wait"); }, 1));
  const inspect::BrainReport during = inspect::report_brain(duel.field(), duel.it);
  EXPECT_EQ(during.interruption.value().name, "nap");
  EXPECT_THAT(during.interruption.value().active, ElementsAre("interruption/wait"));
  EXPECT_THAT(during.own.value().active, ElementsAre());
  duel.run(2);
  const inspect::BrainReport after = inspect::report_brain(duel.field(), duel.it);
  EXPECT_FALSE(after.interruption);
  EXPECT_EQ(std::ranges::count(after.log, "interruption/wait", &graph::TraceStep::path), 2);
}

TEST(Brain, ItSaysWhyNoGraphRuns) {
  Duel duel("root: keep_running");
  duel.run(1);
  const auto note = [&](RecordId who) { return inspect::report_brain(duel.field(), who).note; };
  EXPECT_EQ(note(duel.it), "");
  EXPECT_THAT(note(duel.ada), HasSubstr("player"));
  duel.order(duel.ada, command::Logout{});
  duel.run(11);
  EXPECT_THAT(note(duel.it), HasSubstr("far from any player"));
  duel.kill(duel.it);
  EXPECT_EQ(note(duel.it), "It is dead.");
}

}  // namespace
}  // namespace yonder::test
