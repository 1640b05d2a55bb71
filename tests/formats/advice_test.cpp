// Slips that newcomers make, and what they are told.
#include <gmock/gmock.h>

#include "formats/import/starter.h"
#include "formats/load_world.h"
#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "tests/support/files.h"

namespace yonder::formats {
namespace {

struct NewcomersWorld {
  NewcomersWorld() {
    for (const auto& [file, text] : starter_world_for(folder.path())) folder.write(file, text);
  }

  NewcomersWorld& with(const std::string& file, const std::string& text) {
    const bool is_there = exists(folder.path() / file);
    folder.write(file, (is_there ? test::read_file(folder.path() / file) : "") + text + "\n");
    return *this;
  }
  LoadedWorld load() const { return load_world(folder.path(), brain::make_vocabulary()); }
  std::string advice() const {
    const LoadedWorld loaded = load();
    std::string all;
    for (const Diagnostic& it : loaded.errors) all += to_string(it, "error");
    for (const Diagnostic& it : loaded.warnings) all += to_string(it, "warning");
    return all;
  }

  test::ScratchDir folder;
};

TEST(Advice, ARangeOfDurationsMayBeAListOrAMapping) {
  const auto world =
      NewcomersWorld()
          .with("skills.yaml", "jab: {cooldown: {least: 8s, most: 12s}}")
          .with("spawns.yaml", "wolf: {respawn: [2 game hours, 5 game hours]}")
          .with("space/void.yaml", "size: [900, 900, 900]\nspawns: {wolf: {at: [0, 0, 0]}}")
          .load()
          .world;
  ASSERT_TRUE(world);
  const SkillDef& jab = world->skills[world->skills.find("jab")];
  EXPECT_EQ(jab.cooldown_ticks, ticks_in(8));
  EXPECT_EQ(jab.cooldown_late_ticks, ticks_in(4));
  EXPECT_EQ(world->spawns[world->spawns.find("void#wolf")].respawn_late, 3 * game_hour);
}

TEST(Advice, ACommandsScriptIsCheckedForNames) {
  EXPECT_EQ(NewcomersWorld()
                .with("items.yaml", "coin: {currency: true}")
                .with("commands.yaml", "tip:")
                .with("commands/tip.lua", "return function(player)\nplayer:take('coins', 1) end")
                .advice(),
            "commands/tip.lua:2: warning: unknown item 'coins'; did you mean 'coin'?");
}

TEST(Advice, ATextThatACommaCutShortIsToldToHaveQuotes) {
  EXPECT_THAT(NewcomersWorld().with("lines.yaml", "hail: {text: Well met, stranger}").advice(),
              testing::HasSubstr("a text with a comma needs quotes"));
}

TEST(Advice, AStatusThatDoesNothingAtItsTurnsGetsAWarning) {
  EXPECT_THAT(NewcomersWorld().with("statuses.yaml", "itch: {every: 2s}").advice(),
              testing::HasSubstr("warning: 'every' does nothing"));
}

TEST(Advice, WhatGitOrASpreadsheetLeftBehindIsNamed) {
  EXPECT_EQ(NewcomersWorld().with("items.yaml", "ale:\n<<<<<<< HEAD\nmead:\n=======").advice(),
            "items.yaml:2: error: a merge left a conflict here; resolve it");
  EXPECT_THAT(
      NewcomersWorld().with("maps/a.tmx", "version https://git-lfs.github.com/spec/v1").advice(),
      testing::HasSubstr("git lfs pull"));
  EXPECT_THAT(NewcomersWorld().with("items.csv", "name,#REF!\nale,5").advice(),
              testing::HasSubstr("error: the name of column 2 is a formula that failed"));
}

TEST(Advice, MapsAndObjectsThatWouldBePassedOverGetAWarning) {
  EXPECT_THAT(NewcomersWorld().with("maps/caves/a.tmx", "<map/>").advice(),
              testing::StartsWith("maps/caves:1: warning: the maps in this folder are not read"));
  EXPECT_THAT(
      NewcomersWorld()
          .with("maps/a.tmx",
                "<map orientation='orthogonal' width='4' height='4' tilewidth='1' "
                "tileheight='1'><objectgroup name='collision'/><objectgroup class='spawn'>"
                "<object id='1' name='wolf' x='1'/></objectgroup></map>")
          .advice(),
      testing::HasSubstr("warning: this object is ignored: it takes no class from its layer"));
}

TEST(Advice, ASpawnsSettingThatIsInTheWrongPlaceGetsAWarning) {
  const auto advice_for = [](const std::string& of_group, const std::string& of_spawn) {
    return NewcomersWorld()
        .with("maps/a.tmx",
              "<map orientation='orthogonal' width='4' height='4' tilewidth='1' tileheight='1'>"
              "<objectgroup name='collision'/><group><properties>" +
                  of_group +
                  "</properties><objectgroup>\n<object id='1' type='spawn' name='wolf' "
                  "x='1'><properties>" +
                  of_spawn + "</properties></object></objectgroup></group></map>")
        .advice();
  };
  const std::string count = "<property name='count' value='5'/>";
  const std::string pack =
      "<property name='pack' type='class'><properties>" + count + "</properties></property>";
  EXPECT_EQ(advice_for("", count + pack), "");
  EXPECT_THAT(advice_for(pack, ""),
              testing::StartsWith("maps/a.tmx:1: warning: 'count' is ignored inside"));
  EXPECT_EQ(advice_for(count, ""),
            "maps/a.tmx:1: warning: 'count' is ignored here; give it to each spawn");
  EXPECT_EQ(
      advice_for("", pack),
      "maps/a.tmx:2: warning: 'count' is ignored inside 'pack'; make it a property of its own");
}

TEST(Advice, AMemberOfAClassIsNoticedInJsonToo) {
  const std::string map = R"({"orientation": "orthogonal", "width": 4, "height": 4,
      "tilewidth": 1, "tileheight": 1, "layers": [{"type": "objectgroup", "name": "collision"},
      {"type": "objectgroup", "objects": [{"id": 1, "properties": [
        {"name": "physics", "type": "class", "value": {"body": {"collides": true}}}]}]}]})";
  EXPECT_THAT(NewcomersWorld().with("maps/a.tmj", map).advice(),
              testing::StartsWith("maps/a.tmj:4: warning: 'collides' is ignored inside 'physics'"));
}

TEST(Advice, AnEmptyJsonMapIsNotBlamedOnXml) {
  EXPECT_THAT(NewcomersWorld().with("maps/a.tmj", "").advice(), testing::HasSubstr("as JSON"));
}

TEST(Advice, AChanceOfFiveIsNotTakenForACertainty) {
  EXPECT_EQ(NewcomersWorld().with("formulas.yaml", "critical: 5%\ncritical_times: 5").advice(), "");
  EXPECT_THAT(NewcomersWorld().with("formulas.yaml", "critical_times: -1").advice(),
              testing::HasSubstr("must be 0 or more"));
  EXPECT_EQ(NewcomersWorld().with("formulas.yaml", "critical: 5").advice(),
            "formulas.yaml:1: error: 'critical' must be from 0 to 1, or a percentage from 0% to "
            "100%, not '5'");
}

TEST(Advice, ADistanceCannotBeNegativeThoughACoordinateCan) {
  const auto advice_for = [](const std::string& leaf) {
    return NewcomersWorld().with("graphs/a.yaml", "root: {" + leaf + "}").advice();
  };
  EXPECT_EQ(advice_for("wander: -5"), "graphs/a.yaml:1: error: 'radius' is below zero");
  EXPECT_EQ(advice_for("flee_point: {x: -5, z: 0, distance: 0}"), "");
}

TEST(Advice, AnUnknownVerbGetsAWarningWhereItIsReallyCalled) {
  const std::string script = R"lua(local tree, myself = {}, {}
    function tree:sway() end --[=[ ]] self:a()
    self:b() ]=] local function later(self)
      self:wait(1) self:sway() myself:c("\" self:d()", [[self:e()]]) -- self:f()
      self : wiat (1)
      self:teleport()
    end
    return {})lua";
  EXPECT_EQ(NewcomersWorld().with("scenarios.yaml", "a:").with("scenarios/a.lua", script).advice(),
            "scenarios/a.lua:5: warning: unknown verb 'wiat'; did you mean 'wait'?"
            "scenarios/a.lua:6: warning: unknown verb 'teleport'");
}

TEST(Advice, AFormulaThatFailedIsNoName) {
  for (const std::string failure : {"#REF!", "#N/A", "#DIV/0!", "#ССЫЛКА!", "Err:502"}) {
    EXPECT_EQ(NewcomersWorld().with("items.csv", "name,slot\naxe," + failure).advice(),
              "items.csv:2: error: '" + failure + "' under 'slot' is a formula that failed");
  }
  EXPECT_EQ(NewcomersWorld().with("items.csv", "name,slot,notes\naxe,#1 рука!,#REF!").advice(), "");
}

TEST(Advice, ARowThatLooksLeftOutAndADownloadThatLooksReadGetAWarning) {
  EXPECT_THAT(NewcomersWorld().with("items.csv", "name,slot\n# Shields,").advice(),
              testing::StartsWith("items.csv:2: warning: this row is read"));
  for (const char* download : {"My world - Items.csv", "items (1).csv"}) {
    EXPECT_THAT(NewcomersWorld().with(download, "name\naxe").advice(),
                testing::EndsWith("this file is not read; did you mean 'items.csv'?"));
  }
}

TEST(Advice, ADecimalCommaAmongNamesAndValuesIsNamed) {
  EXPECT_THAT(
      NewcomersWorld().with("items.csv", "name;slot;modifiers\naxe;hand;damage: 4,5").advice(),
      testing::HasSubstr("with points for decimals"));
}

TEST(Advice, BlendersCopyOfASurfaceGetsAWarningUntilItIsListed) {
  const auto advice_for = [](const std::string& surfaces) {
    return NewcomersWorld()
        .with(
            "levels/pond.obj",
            "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nusemtl water\nf 1 2 3\nusemtl water.001\nf 1 3 4")
        .with("levels/pond.yaml", "surfaces: {" + surfaces + "}")
        .advice();
  };
  EXPECT_THAT(advice_for("water: water"), testing::HasSubstr("'water.001' looks like a copy"));
  EXPECT_EQ(advice_for("water: water, water.001: ground"), "");
}

TEST(Advice, AStepMustBeginWithItsVerb) {
  NewcomersWorld world;
  world.with("scenes/a.yaml", "steps: [{by: ada, attack: wolf}]");
  const auto scenes =
      load_scenes(world.folder.path(), *world.load().world, brain::make_vocabulary());
  ASSERT_EQ(scenes.front().errors.size(), 1);
  EXPECT_THAT(scenes.front().errors.front().message, testing::HasSubstr("begin with 'attack'"));
}

}  // namespace
}  // namespace yonder::formats
