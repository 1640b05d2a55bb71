#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>

#include "sim/combat/formulas.h"
#include "tests/sim/combat/bout.h"
#include "tests/sim/far/drawing.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;

TEST(Stats, GrowByLevelAndTakeAdditionsBeforePercentages) {
  Sketch sketch =
      Card{.statuses = "plated: {stats: {armour: 4}}\nproud: {stats: {armour: 50%}}"}.sketch();
  sketch.append("stats.yaml", "armour: {default: 2}");
  sketch.append("kinds.csv", "name,level,armour,armour_per_level\nknight,3,10,3");
  const auto world = sketch.load();
  const StatRef armour = world->stats.find("armour");
  std::vector<Modifier> both = world->statuses[world->statuses.find("proud")].modifiers;
  both.push_back(world->statuses[world->statuses.find("plated")].modifiers.at(0));
  EXPECT_EQ(stats_of(*world, world->kinds.find("foe"), 1)[armour], 2);
  EXPECT_EQ(stats_of(*world, world->kinds.find("knight"), 5)[armour], 16);
  EXPECT_EQ(stats_of(*world, world->kinds.find("knight"), 5, both)[armour], 30);
}

TEST(Formulas, ReadBothFightersAndASkillMayHaveItsOwn) {
  Bout bout(
      Card{.skills = "cut: {}\npierce: {formulas: {mitigation: 0}}", .foe = "level: 4, armour: 100"}
          .sketch()
          .append("stats.yaml", "armour:")
          .append("formulas.yaml",
                  "damage: user.damage * power + 10 * (target.level - user.level)\n"
                  "mitigation: target.armour / (target.armour + 100)"));
  bout.at_foe("cut");
  EXPECT_EQ(bout.foe().health.points, 80);
  bout.at_foe("pierce");
  EXPECT_EQ(bout.foe().health.points, 40);
}

TEST(Formulas, AMissDoesNothingAndACriticalIsMultiplied) {
  Bout bout(Card{.skills = "wild: {statuses: mark, formulas: {hit: 0}}\nkeen: {formulas: "
                           "{critical: 100%, critical_times: 3}}",
                 .statuses = "mark:"});
  bout.at_foe("wild");
  EXPECT_EQ(bout.strikes.at(0).result, StrikeResult::missed);
  EXPECT_EQ(bout.stacks(bout.foe(), "mark"), 0);
  bout.at_foe("keen");
  EXPECT_EQ(bout.strikes.at(1).result, StrikeResult::critical);
  EXPECT_EQ(bout.foe().health.points, 70);
}

TEST(Formulas, AChanceComesUpAboutAsOftenAsItSays) {
  Random random{7};
  int hits = 0;
  for (int roll = 0; roll < 10'000; ++roll) hits += combat::happens(0.3F, random);
  EXPECT_NEAR(hits, 3000, 200);
}

TEST(Formulas, GiveBoundedWholeNumbersWhateverTheyOverflowTo) {
  const std::string huge =
      "(user.damage * user.damage * user.damage * user.damage * user.damage * user.damage)";
  for (const std::string& formula :
       {huge, "0 - " + huge, fmt::format("{0} - {0}", huge), huge + " * 0"}) {
    Sketch sketch;
    for (const char* name :
         {"hit", "critical", "critical_times", "damage", "mitigation", "healing"})
      sketch.append("formulas.yaml", fmt::format("{}: {}", name, formula));
    const auto world = sketch.load();
    combat::Exchange exchange{*world->formulas};
    exchange.user.stats[stat::damage] = 1e9F;
    for (const float points : {exchange.damage({.power = 1}, 1, true),
                               exchange.healing({.power = 1}), exchange.mitigated(INFINITY)}) {
      EXPECT_TRUE(points >= 0 && points <= combat::max_points) << formula;
    }
    EXPECT_TRUE(exchange.hit_chance() >= 0 && exchange.hit_chance() <= 1) << formula;
  }
}

TEST(CombatContent, MistakesAreNamedWithTheirFileAndLine) {
  struct Mistake {
    std::string file, text, error;
  };
  for (const auto& [file, text, error] : std::vector<Mistake>{
           {"stats.yaml", "health:", "is built in"},
           {"stats.yaml", "leash:", "a kind has a key of that name"},
           {"stats.yaml", "Fire Ward:", "lower-case"},
           {"formulas.yaml", "hit: user.levle", "did you mean 'user.level'"},
           {"formulas.yaml", "hit: power", "unknown name 'power'"},
           {"formulas.yaml", "damage: power > 1", "must give a number"},
           {"statuses.yaml", "a: {traits: stuned}", "did you mean 'stunned'"},
           {"statuses.yaml", "a: {stats: {sped: -5%}}", "did you mean 'speed'"},
           {"statuses.yaml", "a: {stats: {speed: -150%}}", "from -100%"},
           {"statuses.yaml", "a: {duration: 1s, every: 2s, damage: 1}", "before its first turn"},
           {"statuses.yaml", "a: {duration: 0s}", "50ms or more"},
           {"skills.yaml", "a: {statuses: nothing}", "unknown status 'nothing'"},
           {"skills.yaml", "a: {radius: 3}", "only for 'shape: circle'"},
           {"skills.yaml", "a: {target: self}", "needs a 'shape'"},
           {"skills.yaml", "a: {kind: summon}", "'summon' is missing"},
           {"skills.yaml", "a: {kind: summon, summon: {kind: wolff}}", "did you mean 'wolf'"},
           {"skills.yaml", "a: {when: self.health < 30}", "cannot compare"},
           {"skills.yaml", "a: {range: 50, projectile_speed: 1}", "5 or more"},
           {"skills.yaml", "a: {channel: 1s, every: 2s}", "before it first lands"},
           {"kinds.yaml", "a: {immune: knockback}", "did you mean 'knock_back'"}}) {
    const std::string found = first_error(Sketch().append(file, text));
    EXPECT_THAT(found, testing::ContainsRegex("^" + file + ":[1-9]")) << text;
    EXPECT_THAT(found, HasSubstr(error)) << text;
  }
}

TEST(CombatContent, TheExamplesInTheDocsLoad) {
  const std::string page = read_file(source_dir() / "docs/combat.md");
  Sketch sketch;
  sketch.append("stats.yaml", "armour:");
  const std::string opening = "```yaml\n# ";
  for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1)) {
    const std::size_t name = at + opening.size();
    const std::size_t text = page.find('\n', name);
    sketch.append(page.substr(name, text - name), page.substr(text, page.find("```", text) - text));
  }
  const auto world = sketch.load();
  EXPECT_TRUE(world->kinds.find("adder"));
  EXPECT_TRUE(world->graphs.find("ogre"));
}

}  // namespace
}  // namespace yonder::test
