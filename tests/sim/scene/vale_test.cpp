// The example world's scenes, and the tutorial that builds on it.
#include <gmock/gmock.h>

#include <algorithm>

#include "formats/load_world.h"
#include "formats/scenes/load_scenes.h"
#include "sim/brain/vocabulary.h"
#include "sim/scene/play.h"
#include "tests/support/files.h"

namespace yonder::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Vale : public testing::Test {
 protected:
  Vale() { fs::copy(source_dir() / "worlds/vale", copy.path(), fs::copy_options::recursive); }

  void append(const std::string& file, const std::string& text) const {
    const fs::path path = copy.path() / file;
    copy.write(file, (fs::exists(path) ? read_file(path) : "") + text);
  }

  // The last that the file has.
  void replace(const std::string& file, const std::string& old, const std::string& with) const {
    std::string text = read_file(copy.path() / file);
    const std::size_t at = text.rfind(old);
    ASSERT_NE(at, std::string::npos) << file << " has no " << old;
    copy.write(file, text.replace(at, old.size(), with));
  }

  formats::LoadedWorld load() const { return formats::load_world(copy.path(), vocabulary); }

  // "passes", or what went wrong.
  std::string play(const std::string& name) const {
    const formats::LoadedWorld loaded = load();
    if (!loaded.world) return "error: " + loaded.errors.front().message;
    for (const auto& [scene, errors] :
         formats::load_scenes(copy.path(), *loaded.world, vocabulary)) {
      if (scene.name != name) continue;
      if (!errors.empty()) return "error: " + errors.front().message;
      const std::optional<scene::Failure> failure = scene::play(*loaded.world, scene);
      return failure ? failure->message : "passes";
    }
    return "error: there is no such scene";
  }

  ScratchDir copy;
  graph::Vocabulary vocabulary = brain::make_vocabulary();
};

TEST_F(Vale, EverySceneIsPassed) {
  const formats::LoadedWorld loaded = load();
  ASSERT_TRUE(loaded.world) << loaded.errors.front().message;
  const auto scenes = formats::load_scenes(copy.path(), *loaded.world, vocabulary);
  ASSERT_FALSE(scenes.empty());
  for (const auto& [scene, errors] : scenes) {
    ASSERT_TRUE(errors.empty()) << scene.name << ": " << errors.front().message;
    const std::optional<scene::Failure> failure = scene::play(*loaded.world, scene);
    EXPECT_FALSE(failure) << scene.name << ": " << failure.value_or(scene::Failure{}).message;
  }
}

struct Sabotage {
  std::string scene;
  std::string file;
  std::string old;
  std::string with;
  std::string failure;  // part of the check that notices
};

void PrintTo(const Sabotage& sabotage, std::ostream* out) {
  *out << sabotage.scene;
}

std::vector<Sabotage> sabotages() {
  const std::string elk = "elk_fights_back_and_goes_home";
  const std::string badger = "badger_runs_home_when_hurt";
  const std::string troll = "troll_heals_itself_near_death";
  const std::string lurker = "lurker_keeps_still_while_hidden";
  const std::string bear = "rooted_bear_strikes_the_nearest";
  const std::string shaman = "shaman_supports_its_pack";
  const std::string serpent = "serpent_keeps_to_the_lake";
  const std::string ogre = "party_fells_the_ogre";
  const std::string loot = "party_shares_loot_and_experience";
  const std::string fight = "scenes/" + ogre + ".yaml";
  return {
      {elk, "kinds.yaml", "temper: passive", "temper: aggressive", "running: wander"},
      {elk, "graphs/monster.yaml", "self.past_leash or ", "", "state: evading"},
      {badger, "graphs/homebody.yaml", "flee_below: 30%", "flee_below: 0%",
       "distance_from_home < 1"},
      {badger, "graphs/homebody.yaml", "flee_below: 30%", "flee_below: 50%", "running_home"},
      {troll, "skills.yaml", "self.health < 10%", "false", "skill: regrow"},
      {troll, "skills.yaml", "self.health < 10%", "self.health < 20%", "most: 10%"},
      {lurker, "graphs/lurker.yaml", "when: self.hidden", "when: self.hidden and not hurt",
       "state: moving"},
      {lurker, "graphs/lurker.yaml", "do: run_away", "do: attack", "least: 8"},
      {badger, "graphs/homebody.yaml", "go_home: run", "flee: 25", "distance_from_home"},
      {bear, "graphs/bear.yaml", "target: nearest", "target: top", "on: bea"},
      {bear, "graphs/bear.yaml", "target: nearest", "target: not_top", "on: bea"},
      {bear, "graphs/bear.yaml", "target: nearest", "target: weakest", "on: bea"},
      {shaman, "spawns.yaml", "linked: true\n  respawn: 3min\n\n", "linked: false\n\n",
       "target: bea"},
      {shaman, "skills.yaml", "ally.health < 60%", "true", "forbidden"},
      {ogre, "statuses.yaml", ", traits: taunted", "", "self.taunted"},
      {ogre, "skills.yaml", ", threat: {bonus: 150}", "", "tank: 150"},
      {ogre, "skills.yaml", "spread: 15%, threat: 4", "spread: 15%", "least: 300"},
      {ogre, "skills.yaml", "shape: cone, power: 1.5, priority: 1", "shape: cone", "skill: cleave"},
      {ogre, "statuses.yaml", "stats: {damage: 40%, haste: 25%}, ", "", "skill: club"},
      {shaman, "skills.yaml", "ally.health < 60%", "false", "skill: patch_up"},
      {shaman, "skills.yaml", "self.combat_time > 3s", "false", "status: hastened"},
      {"patrol_marches_on_without_its_sergeant", "spawns.yaml", "linked: true", "linked: false",
       "target: ada"},
      {serpent, "kinds.yaml", "areas: [water]", "areas: [water, ground]", "area: ground"},
      {serpent, "graphs/monster.yaml", " or self.thwarted", "", "state: evading"},
      {ogre, "graphs/ogre.yaml", "self.health < 65%", "false", "calling_kin"},
      {ogre, "graphs/ogre.yaml", "self.health < 30%", "false", "raging"},
      {ogre, fight, "  - {attack: ogre, by: tank}\n", "", ": ogre"},
      {ogre, "skills.yaml", "power: 6, spread: 10%", "power: 0", "event: death, by: ogre"},
      {ogre, fight, "  - {keep_using: arrow, by: archer, on: ogre}\n", "", ": ogre"},
      {loot, "scenes/party_shares_loot_and_experience.yaml", "  - party: [ada, bea]\n", "",
       "amount: 11"},
      {"wishing_well_takes_coins", "commands/wish.lua", "arguments.coins)", "1)", "coin: 15"},
      {"lookout_fetches_the_camp", "graphs/lookout.yaml", "fetch_below: 100%", "fetch_below: 0%",
       "running: fetch"},
      {"patrol_marches_on_without_its_sergeant", "spawns.yaml", "formation: wedge",
       "formation: spread", "most: 3.5"},
  };
}

class SabotagedVale : public Vale, public testing::WithParamInterface<Sabotage> {};

TEST_P(SabotagedVale, ASceneFailsWhenItsBehaviourIsTakenOut) {
  const Sabotage& sabotage = GetParam();
  replace(sabotage.file, sabotage.old, sabotage.with);
  EXPECT_THAT(play(sabotage.scene), HasSubstr(sabotage.failure));
}

INSTANTIATE_TEST_SUITE_P(Scenes, SabotagedVale, testing::ValuesIn(sabotages()),
                         [](const auto& each) { return std::to_string(each.index); });

// The text of each block of code in that language.
std::vector<std::string> blocks_of(const std::string& page, const std::string& language) {
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    blocks.push_back(page.substr(at, page.find("```", at) - at));
  }
  return blocks;
}

TEST_F(Vale, TheTutorialGoesAsItSays) {
  const std::string page = read_file(source_dir() / "docs/first-monster.md");
  const std::vector<std::string> blocks = blocks_of(page, "yaml");
  ASSERT_EQ(blocks.size(), 6);
  const auto add = [&](std::size_t nth) {
    append(blocks[nth].substr(2, blocks[nth].find('\n') - 2), blocks[nth]);
  };
  add(0);
  EXPECT_THAT(play("hag"), HasSubstr("unknown skill 'mud'"));
  for (const std::size_t nth : {1, 2, 3}) add(nth);
  EXPECT_EQ(play("hag") + "\n", blocks_of(page, "text").at(0));
  add(4);
  replace("kinds.yaml", "graph: monster", "graph: hag");
  EXPECT_EQ(play("hag"), "passes");

  replace("maps/wilds.tmx", "</objectgroup>", blocks_of(page, "xml").at(0) + "</objectgroup>");
  add(5);
  const formats::LoadedWorld loaded = load();
  ASSERT_TRUE(loaded.world);
  EXPECT_TRUE(loaded.warnings.empty());
  const auto hags = std::ranges::find(loaded.world->spawns, "bog_hag", &SpawnDef::label);
  ASSERT_NE(hags, loaded.world->spawns.end());
  EXPECT_EQ(hags->count, 2);
}

}  // namespace
}  // namespace yonder::test
