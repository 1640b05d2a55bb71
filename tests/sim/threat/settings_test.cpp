#include <gmock/gmock.h>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/sim/far/drawing.h"
#include "tests/sim/threat/arena.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

TEST(TemperSettings, AMistakeInAKindIsNamedWithItsFile) {
  for (const auto& [keys, complaint] :
       {std::pair{"temper: timmid", "timid"},
        {"sight: 501", "500"},
        {"least_sight: 20, most_sight: 10", "'least_sight' (20) is above 'most_sight' (10)"},
        {"speed: 2", "'run_speed'"},
        {"memory: 100ms", "1s or more"},
        {"threat_decay: 120%", "100%"},
        {"leash: {}", "one of 'polygon' and 'place'"},
        {"leash: {place: nowhere}", "unknown place 'nowhere'"},
        {"leash: {polygon: [[1, 1], [2, 2]]}", "3 to 64 corners, not 2"},
        {"leash: {polygon: [1, 2, 3]}", "two numbers"},
        {"leash: {polygon: [[1, 1], [5, 1], [5, 5]]}", "[0, 0] inside"},
        {"pvp: open", "pvp"}}) {
    EXPECT_THAT(first_error(arena(std::string("it: {") + keys + "}")),
                AllOf(StartsWith("kinds.yaml:"), HasSubstr(complaint)));
  }
}

TEST(TemperSettings, AMistakeInTheWorldsIsNamedWithItsFile) {
  for (const auto& [section, complaint] : {std::pair{"{overtake_in_melee: 90%}", "100% or more"},
                                           {"{pvp: sometimes}", "closed"},
                                           {"{pvp_maps: {feild: open}}", "did you mean 'field'?"},
                                           {"{pvp_places: {ring: open}}", "unknown place 'ring'"},
                                           {"{leesh: 3}", "did you mean 'leash'?"}}) {
    EXPECT_THAT(first_error(arena("", section)),
                AllOf(StartsWith("world.yaml:"), HasSubstr(complaint)));
  }
}

// Each error and warning on a line, of a sketch with these lines added to these files.
std::string complaints_about(const std::vector<std::pair<std::string, std::string>>& additions) {
  Sketch sketch;
  for (const auto& [file, text] : additions) sketch.append(file, text);
  const ScratchDir folder;
  sketch.write(folder);
  const formats::LoadedWorld loaded = formats::load_world(folder.path(), brain::make_vocabulary());
  std::string text;
  for (const auto& found : {loaded.errors, loaded.warnings})
    for (const formats::Diagnostic& each : found) text += each.file + ": " + each.message + "\n";
  return text;
}

TEST(FightingChecks, AMistakeInASkillIsNamed) {
  for (const auto& [keys, complaint] :
       {std::pair{"cooldown: [2s]", "two durations"},
        {"cooldown: [2s, 1s]", "the shorter first"},
        {"cooldown: [0s, 1s]", "on every tick"},
        {"chance: 0%", "above 0%"},
        {"chance: 5%, trigger: death", "no 'trigger'"},
        {"kind: heal, target: weakest", "'target: weakest' picks enemies"},
        {"kind: buff", "no effect"},
        {"kind: debuff", "no effect"}}) {
    EXPECT_THAT(complaints_about({{"skills.yaml", std::string("it: {") + keys + "}"}}),
                AllOf(StartsWith("skills.yaml:"), HasSubstr(complaint)));
  }
}

TEST(FightingChecks, AKindThatWouldNotFightAsItSeemsToIsWarnedOf) {
  const auto of_kind = [](const std::string& keys) {
    return complaints_about(
        {{"skills.yaml",
          "mend: {kind: heal, priority: 1}\nboom: {trigger: death}\nnext: {when: after(maul)}"},
         {"graphs/combo.yaml", "root: [condition: after(shoot), attack]"},
         {"graphs/any.yaml",
          "parameters: {blow: {type: skill, default: maul}}\nroot: {use_skill: blow}"},
         {"kinds.yaml", "it: {faction: wild, " + keys + "}"}});
  };
  for (const auto& [keys, complaint] :
       {std::pair{"graph: monster, skills: [mend]", "is not hostile"},
        {"graph: monster, skills: [boom]", "has a 'trigger'"},
        {"skills: [hit]", "no 'graph'"},
        {"graph: monster, skills: [hit, maul]", "never uses 'maul'"},
        {"graph: wolf, skills: [hit]",
         "lacks the skill 'maul', which 'use_skill' at graphs/wolf.yaml:"},
        {"graph: combo, skills: [hit]", "lacks the skill 'shoot', which 'after' in its graph"},
        {"graph: monster, skills: [hit, next]", "lacks the skill 'maul', which 'after' in 'next'"}})
    EXPECT_THAT(of_kind(keys), AllOf(StartsWith("kinds.yaml: 'it' "), HasSubstr(complaint)));
  for (const char* keys : {"graph: wolf, skills: [hit, maul, mend, boom, next]", "skills: [boom]",
                           "graph: any, skills: [hit, maul]"})
    EXPECT_EQ(of_kind(keys), "");
}

TEST(FightingChecks, AnAttackOnAFriendAndAMissingPercentSignAreWarnedOf) {
  EXPECT_THAT(complaints_about({{"graphs/it.yaml", "root: {attack: {target: most_hurt_ally}}"}}),
              StartsWith("graphs/it.yaml: 'attack' needs a 'target' that picks enemies"));
  EXPECT_THAT(complaints_about({{"statuses.yaml", "it: {stats: {speed: -50, haste: 30}}"}}),
              AllOf(HasSubstr("did you mean -50%?"), HasSubstr("did you mean 30%?")));
  EXPECT_EQ(complaints_about({{"statuses.yaml", "it: {stats: {speed: -0.5, damage: 30}}"}}), "");
}

TEST(FightingChecks, ANewDefaultOfTheWrongTypeIsBlamedOnTheGraphThatGaveIt) {
  const auto with = [](const std::string& value) {
    return complaints_about(
        {{"graphs/it.yaml", "extends: monster\nparameters: {flee_below: " + value + "}"}});
  };
  EXPECT_EQ(
      with("30"),
      "graphs/it.yaml: in 'flee_below': found a number where a fraction (like 30%) belongs\n");
  EXPECT_EQ(with("30%") + with("0"), "");
}

TEST(FightingChecks, ARareKindThatCouldNotStandWithItsSpawnIsNamed) {
  Sketch sketch = arena("eel: {<<: *beast, areas: [water]}").add(spawn("beast", {20, 12}));
  EXPECT_THAT(first_error(sketch.append("spawns.yaml", "beast: {rare: {eel: 5%}}")),
              HasSubstr("'eel' shares no 'areas' with 'beast'"));
}

TEST(TemperSettings, AFactionCannotBeBothFriendAndEnemy) {
  EXPECT_THAT(first_error(arena().append("factions.yaml", "torn: {friends: wild, enemies: wild}")),
              HasSubstr("'wild' is listed as both"));
}

}  // namespace
}  // namespace yonder::test
