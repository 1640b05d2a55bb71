#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/load_world.h"
#include "sim/brain/vocabulary.h"
#include "tests/sim/players/rig.h"

namespace yonder::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> errors_of(const Sketch& sketch) {
  const ScratchDir folder;
  sketch.write(folder);
  const formats::LoadedWorld loaded = formats::load_world(folder.path(), brain::make_vocabulary());
  std::vector<std::string> errors;
  errors.reserve(loaded.errors.size());
  for (const auto& [file, line, message] : loaded.errors)
    errors.push_back(fmt::format("{}:{}: {}", file, line, message));
  return errors;
}

auto says_only(const std::string& where, const std::string& what) {
  return ElementsAre(AllOf(StartsWith(where), HasSubstr(what)));
}

auto called(const std::string& name) {
  return Field(&StartDef::name, name);
}

TEST(PlayerRules, ASectorsOwnCapComesBeforeTheWorldsAndEachIsChecked) {
  const auto world = with_rules("cap: 30, caps: {beyond: 5}, queue: 0").load();
  EXPECT_EQ(world->players.cap_of(world->atlas.sectors.find("near")), 30);
  EXPECT_EQ(world->players.cap_of(world->atlas.sectors.find("beyond")), 5);
  EXPECT_EQ(world->players.longest_queue, 0);
  EXPECT_THAT(errors_of(with_rules("caps: {beyont: 5}")), says_only("world.yaml:6", "'beyond'"));
  for (const char* wrong : {"cap: 0", "caps: {near: 100001}", "queue: -1"})
    EXPECT_THAT(errors_of(with_rules(wrong)), says_only("world.yaml:6", "100000"));
}

TEST(PlayerRules, TheDefaultKindAndStartAreAlwaysAmongTheChoices) {
  const auto plain = Sketch().load();
  EXPECT_THAT(plain->players.kinds, ElementsAre(plain->players.kind));
  EXPECT_THAT(plain->players.starts, ElementsAre(called("default")));

  const auto listed =
      with_rules("kinds: [drifter], starts: [yard]").add(place("yard", {30, 8, 4, 4})).load();
  EXPECT_THAT(listed->players.kinds,
              ElementsAre(listed->kinds.find("hero"), listed->kinds.find("drifter")));
  EXPECT_THAT(listed->players.starts, ElementsAre(called("default"), called("yard")));
  EXPECT_EQ(listed->players.respawn_at.size(), 2);

  const auto named = with_rules("starts: {home: {map: field, x: 10, z: 12}}").load();
  EXPECT_THAT(named->players.starts, ElementsAre(called("home")));
}

TEST(PlayerRules, ACurveCanBeGivenByItsGrowth) {
  EXPECT_THAT(
      with_rules("experience: {levels: 5, first: 100, growth: 10%}").load()->players.experience,
      ElementsAre(100, 210, 331, 464));
}

TEST(PlayerRules, EachMistakeIsOneErrorThatSaysWhatWouldBeRight) {
  for (const auto& [keys, what] : std::vector<std::pair<std::string, std::string>>{
           {"kinds: [heroo]", "did you mean 'hero'"},
           {"starts: [{map: field, x: 1, z: 1}]", "needs a name"},
           {"starts: {default: {map: field, x: 1, z: 1}}", "two starts are called 'default'"},
           {"experience: [100, 50]", "above the 100"},
           {"experience: {levels: 999, first: 100, growth: 100%}", "level 45 would need more"},
           {"characters_per_account: 0", "from 1 to 100"},
           {"linger: 1h", "10min or less"},
           {"respawn_at: [nowhere]", "unknown place 'nowhere'"},
           {"respawn_health: 0%", "above 0%"},
           {"respawn_status: dazed", "unknown status 'dazed'"},
           {"chat: {wisper: {burst: 1}}", "did you mean 'whisper'"},
           {"chat: {say: {every: 0s}}", "above zero"},
           {"party: {size: 1}", "from 2 to 40"},
           {"fields: {luck: {type: integer, min: 1}}", "needs an 'initial'"},
           {"fields: {luck: {type: entity}}", "unknown type 'entity'"},
           {"fields: {luck: {type: integer, initial: lots}}", "a whole number"}})
    EXPECT_THAT(errors_of(with_rules(keys)), says_only("world.yaml:6", what));
}

TEST(CommandsYaml, EachMistakeIsOneErrorThatSaysWhatWouldBeRight) {
  for (const auto& [argument, what] : std::vector<std::pair<std::string, std::string>>{
           {"type: integr, min: 1", "did you mean 'integer'"},
           {"type: integer, min: 5, max: 1", "5 or more"},
           {"type: integer, max: 3, default: 4", "to 3"},
           {"type: integer, reach: 3", "'reach'"},
           {"type: text, choices: [a, b], default: c", "one of 'a', 'b'"},
           {"type: text, choices: []", "at least one choice"},
           {"type: text, max_length: 999", "from 0 to 256"},
           {"type: item, default: gem", "unknown item 'gem'"},
           {"type: item, choices: [gem]", "unknown item 'gem'"},
           {"type: entity, default: 1", "'default'"}}) {
    EXPECT_THAT(errors_of(with_command("try", "arguments: {a: {" + argument + "}}", "")),
                says_only("commands.yaml:1", what));
  }
}

TEST(CommandsYaml, AScriptMustExistCompileAndReturnAHandler) {
  EXPECT_THAT(errors_of(Sketch().append("commands.yaml", "try:")),
              says_only("commands.yaml:1", "no script 'commands/try.lua'"));
  EXPECT_THAT(errors_of(with_command("try", "script: ../try.lua", "")),
              says_only("commands.yaml:1", "in the world's folder"));
  Sketch sketch = with_command("try", "", "\nif then");
  EXPECT_THAT(errors_of(sketch), says_only("commands/try.lua:3", "near 'then'"));
  sketch.files["commands/try.lua"] = "return {}";
  EXPECT_THAT(errors_of(sketch), says_only("commands/try.lua:1", "must return its handler"));
}

}  // namespace
}  // namespace yonder::test
