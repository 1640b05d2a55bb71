#include <fmt/core.h>
#include <gmock/gmock.h>

#include <array>
#include <cctype>
#include <filesystem>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

#include "sim/far/presence.h"
#include "sim/sector/adoption/translator.h"
#include "tests/sim/adoption/editing.h"
#include "tests/stage/random_world.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Bodies are carried over whole, but each part of a sector's state needs a decision: the load
// derives it, `adoption::take_over` carries it, or it lasts no longer than a tick or a commit.
TEST(Adoption, KnowsEveryPartOfASectorsState) {
  EXPECT_EQ(adoption::count_members<SectorState>(), 30)
      << "see to the new member in sim/sector/adoption, and then change this number";
}

struct Novelty {
  int number = 0;
  std::vector<SkillRef> skills;
  std::optional<std::variant<int, KindRef>> either;
  struct {
    MapRef map;
  } inner;
};

TEST(Adoption, TranslatesAStructThatItHasNeverHeardOf) {
  const auto before = Sketch().append("skills.yaml", "gone: {}").load();
  const auto after = renumbered(Sketch()).load();
  Novelty novelty{7,
                  {before->skills.find("gone"), before->skills.find("maul")},
                  before->kinds.find("wolf"),
                  {before->atlas.maps.find("hut")}};
  adoption::Translator names(*before, *after);
  EXPECT_TRUE(names.translate(novelty));
  EXPECT_EQ(novelty.number, 7);
  EXPECT_THAT(novelty.skills, ElementsAre(after->skills.find("maul")));
  EXPECT_EQ(std::get<KindRef>(*novelty.either), after->kinds.find("wolf"));
  EXPECT_EQ(novelty.inner.map, after->atlas.maps.find("hut"));
  EXPECT_THAT(names.lost(), ElementsAre(testing::Pair("skill", "gone")));
}

// Three players who run about the field and use their skills on whoever is there.
class Brawl : public Stage {
 public:
  Brawl(std::shared_ptr<const World> loaded, std::uint64_t seed)
      : Stage(std::move(loaded), seed), random_{seed} {
    for (const char* name : {"Ada", "Bea", "Cy"}) players_.push_back(join(name));
  }

  void play(std::uint64_t ticks) {
    for (std::uint64_t tick = 0; tick < ticks; ++tick) {
      for (const RecordId player : players_)
        if (random_.below(6) == 0) send(player, action_of(*body(player)));
      run(tick_seconds);
    }
  }

  // All that players could tell of it, by name.
  std::vector<std::string> spectacle() const {
    const graph::Commons& commons = world->commons();
    std::vector<std::string> seen{fmt::format("{} strikes", strikes.size())};
    for (const auto& [id, it] : mirror) {
      std::string& line = seen.emplace_back(fmt::format(
          "{} {} at {},{} with {} in state {} after {} casting '{}' to '{}'", id.value,
          world->kinds[it.kind].name, it.position.x, it.position.z, it.health,
          static_cast<int>(it.state), it.target.value,
          it.casting ? world->skills[it.casting].name : "", commons.intentions.at(it.intention)));
      for (const SeenStatus& status : it.statuses)
        line += fmt::format(" {} until {}", world->statuses[status.status].name, status.ends);
    }
    return seen;
  }

 private:
  command::Action action_of(const Body& body) {
    if (!body.alive()) return command::Respawn{};
    if (random_.below(4) == 0)
      return command::MoveTo{
          {random_.between(0.0F, random_field_m), 0, random_.between(0.0F, random_field_m)}};
    const std::vector<SkillRef>& skills = world->kinds[body.kind].prowess.skills;
    const Bodies& bodies = field_of(*this).bodies;
    const auto target = static_cast<std::ptrdiff_t>(random_.below(bodies.size()));
    return command::UseSkill{skills[random_.below(skills.size())], bodies.begin()[target].id};
  }

  Random random_;
  std::vector<RecordId> players_;
};

Sketch shuffled(Sketch sketch, Random& random) {
  for (const char* file : {"factions.yaml", "skills.yaml", "statuses.yaml", "kinds.yaml"}) {
    std::vector<std::string> lines;
    std::string anchors;
    std::istringstream text(sketch.files.at(file));
    for (std::string line; std::getline(text, line);) {
      if (line.find('&') != std::string::npos)
        anchors += line + "\n";
      else
        lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(random.below(lines.size() + 1)),
                     line);
    }
    sketch.files[file] = anchors;
    for (const std::string& line : lines) sketch.append(file, line);
  }
  return renumbered(sketch);
}

// Whatever were lost or left with a stale ref would sooner or later make the two differ.
TEST(Adoption, OfTheSameContentInAnotherOrderChangesNothingInAFight) {
  std::size_t strikes = 0;
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    Random random{seed};
    const Sketch sketch = random_world(seed);
    const std::array worlds{shuffled(sketch, random).load(), sketch.load()};
    Brawl undisturbed(worlds[1], seed);
    Brawl reloaded(worlds[1], seed);
    for (std::size_t round = 0; round < 20; ++round) {
      const std::uint64_t ticks = 1 + random.below(40);
      reloaded.adopt(worlds.at(round % 2));
      reloaded.play(ticks);
      undisturbed.play(ticks);
      ASSERT_EQ(reloaded.spectacle(), undisturbed.spectacle())
          << "seed " << seed << ", round " << round;
    }
    EXPECT_THAT(reloaded.reports, IsEmpty()) << "seed " << seed;
    EXPECT_THAT(reloaded.violations(), IsEmpty()) << "seed " << seed;
    strikes += reloaded.strikes.size();
  }
  EXPECT_GT(strikes, 2000);
}

// To a world, a definition that is renamed is one that is removed and one that is added.
void rename(std::string& text, const std::string& name) {
  const auto is_in_word = [&](std::size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += name.size())
    if (!is_in_word(at - 1) && !is_in_word(at + name.size())) text.insert(at + name.size(), "x");
}

Sketch with_removals(Sketch sketch, const World& world, Random& random) {
  for (const auto& names : {world.skills.names(), world.statuses.names(), world.kinds.names(),
                            world.atlas.places.names()}) {
    for (const std::string& name : names) {
      if (random.below(3) != 0) continue;
      for (auto& [file, text] : sketch.files) rename(text, name);
      for (MapObject& object : sketch.on_field) {
        rename(object.name, name);
        for (auto& [key, value] : object.properties) rename(value, name);
      }
    }
  }
  return sketch;
}

TEST(Adoption, OfOtherRulesWithDefinitionsRemovedBreaksNothing) {
  std::size_t reports = 0;
  for (std::uint64_t seed = 1; seed <= 15; ++seed) {
    Random random{seed};
    const auto first = random_world(seed).load();
    Brawl brawl(first, seed);
    for (std::uint64_t round = 0; round < 6; ++round) {
      brawl.play(20 + random.below(80));
      // Another seed has the same names, with other walls, spawns, numbers and sorts of skill.
      const Sketch next = random_world(round % 2 == 0 ? seed : 100 * seed + round);
      brawl.adopt(with_removals(next, *first, random));
    }
    brawl.play(100);
    EXPECT_THAT(brawl.violations(), IsEmpty()) << "seed " << seed;
    EXPECT_THAT(brawl.reports, testing::Each(testing::HasSubstr("content"))) << "seed " << seed;
    reports += brawl.reports.size();
  }
  EXPECT_GT(reports, 200);
}

// With one player in each sector, among people if it has any.
struct Vale : Stage {
  Vale() : Stage(load_folder(source_dir() / "worlds/vale")) {
    for (const SectorDef& sector : world->atlas.sectors) {
      const MapDef& map = world->atlas.maps[sector.maps.front()];
      PlayerRecord player = new_player(*world, "Visitor of " + sector.name);
      player.location = {sector.maps.front(), world->atlas.places[map.places.at(0)].spots.front()};
      log_in(player);
    }
    run(20);
  }
};

TEST(Adoption, MovesNobodyInTheValeAndTakesNobodysSpot) {
  Vale vale;
  const auto whereabouts = [&] {
    std::map<RecordId, std::tuple<float, float, int>> all;
    for (const SectorRef sector : vale.world->atlas.sectors.refs()) {
      const SectorState& state = vale.driver.sector(sector).state();
      for (const Itinerary& it : state.itineraries.all()) {
        if (!it.id) continue;
        const Vec3 at = far::location_of(state, it.id, state.now.time).position;
        all[it.id] = {at.x, at.z, it.has_claim && !it.idle ? it.spot : -1};
      }
    }
    return all;
  };
  const auto before = whereabouts();
  ASSERT_GT(before.size(), 30);
  vale.adopt(load_folder(source_dir() / "worlds/vale"));
  EXPECT_EQ(whereabouts(), before);
  vale.run(20);
  EXPECT_THAT(vale.reports, IsEmpty());
  EXPECT_THAT(vale.violations(), IsEmpty());
}

std::shared_ptr<const World> vale_without(const std::vector<std::string>& names) {
  const std::filesystem::path vale = source_dir() / "worlds/vale";
  const ScratchDir folder;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(vale)) {
    if (!entry.is_regular_file()) continue;
    std::string text = read_file(entry.path());
    if (entry.path().extension() != ".png")
      for (const std::string& name : names) rename(text, name);
    folder.write(entry.path().lexically_relative(vale), text);
  }
  return load_folder(folder.path());
}

TEST(Adoption, OfTheValeWithDefinitionsRemovedAndThenBackLosesNoRecord) {
  Vale vale;
  const std::shared_ptr<const World> whole = vale.world;
  const std::vector<PersonRecord> people = vale.all<PersonRecord>();
  const std::vector<std::vector<std::string>> edits{
      {"villager", "adventurer", "goblin_sergeant", "barracks", "manor", "sleep", "serve"},
      {"innkeeper", "townsman", "wanderers", "apron", "general_store", "winter_storm"},
      {"chapel_row", "fisher", "coin", "dragon_slain", "anchor_rooms"}};
  for (const std::vector<std::string>& names : edits) {
    vale.adopt(vale_without(names));
    vale.run(10);
  }
  vale.adopt(whole);
  vale.run(10);
  for (const PersonRecord& person : people) EXPECT_TRUE(vale.driver.owner_of(person.id));
}

}  // namespace
}  // namespace yonder::test
