#include "formats/load_world.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "sim/brain/vocabulary.h"
#include "sim/core/random.h"
#include "tests/support/files.h"
#include "tests/support/tiled_map.h"

namespace yonder::formats {
namespace {

using namespace test;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

auto says(const std::string& where, const std::string& what) {
  return AllOf(StartsWith(where + ": "), HasSubstr(what));
}

// A small world that uses every file, for a test to spoil.
class Hamlet : public testing::Test {
 public:
  Hamlet() {
    for (const auto& [file, text] : files) folder.write(file, text);
  }

  void draw_yard(std::vector<MapObject> extra) {
    extra.insert(extra.end(), yard_objects.begin(), yard_objects.end());
    folder.write("maps/yard.tmx", tiled_map(yard, extra));
  }
  void replace(const std::string& file, const std::string& old_text,
               const std::string& new_text) const {
    std::string text = read_file(folder.path() / file);
    folder.write(file, text.replace(text.find(old_text), old_text.size(), new_text));
  }
  std::vector<std::string> errors() { return lines(load().errors); }
  std::vector<std::string> warnings() { return lines(load().warnings); }
  const World& world() {
    if (!load().world) throw std::runtime_error(lines(loaded.errors).front());
    return *loaded.world;
  }

  std::vector<std::string> yard{"ss....#..", "ss....#..", "..~~..#..", "..~~..#.."};
  std::vector<MapObject> yard_objects{place("green", {0, 0, 4, 2}), place("island", {7, 0, 2, 2}),
                                      portal({5, 0}, "hut", 1, 0),
                                      spawn("rat", {4, 2, 2, 2}, 3, "1 game hour")};
  std::map<std::string, std::string> files{
      {"world.yaml",
       "format: 1\nname: hamlet\ncalendar: {day: 24min, start: '06:30'}\n"
       "players: {kind: hero, start: green}\nsectors: {village: [yard, hut]}\n"},
      {"maps/yard.tmx", tiled_map(yard, yard_objects)},
      {"maps/hut.tmx", tiled_map({"...."}, {portal({0, 0}, "yard", 4, 0), place("bed", {3, 0})})},
      {"maps/moor.tmx", tiled_map({".."})},
      {"factions.yaml", "vermin: {enemies: folk}\nfolk:\n"},
      {"skills.yaml", "nip: {cooldown: 2 game minutes, spread: 10%}\n"},
      {"graphs/biter.yaml", "root: {use_skill: {skill: nip}}\n"},
      {"kinds.yaml", "hero: {faction: folk, health: 9, graph: walker, scenarios: [greet]}\n"},
      {"graphs/walker.yaml", "root: follow_schedule\n"},
      {"kinds.csv", "name,faction,areas,graph,skills\nrat,vermin,\"ground, water\",biter,nip\n"},
      {"activities.yaml", "nap:\n"},
      {"pools.yaml", "tramps: {kind: hero, size: 2, entry: green, haunts: [green, bed]}\n"},
      {"roles.yaml", "cook: {home: village, pool: tramps}\n"},
      {"schedules.csv", "role,from,place,activity\ncook,22:00,bed,nap\ncook,7:00,green,nap\n"},
      {"people.csv", "name,kind,home,roles\nann,hero,bed,cook\n"},
      {"lines.yaml", "hello: Hello, {name}\n"},
      {"scenarios.yaml", "greet: {parameters: {a: 1, b: '1', c: true}, limit: {every: 2s}}\n"},
      {"scenarios/greet.lua",
       "return {damaged = function(self) "
       "if self:take_turn() then self:say('hello', 9, {name = ''}) end end}"}};
  ScratchDir folder;
  LoadedWorld loaded;

 private:
  const LoadedWorld& load() { return loaded = load_world(folder.path(), brain::make_vocabulary()); }
  static std::vector<std::string> lines(const std::vector<Diagnostic>& diagnostics) {
    std::vector<std::string> all;
    all.reserve(diagnostics.size());
    for (const auto& [file, line, message] : diagnostics)
      all.push_back(fmt::format("{}:{}: {}", file, line, message));
    return all;
  }
};

TEST_F(Hamlet, APortalNamesItsArrivalAsTiledNumbersTheTilesOfAnInfiniteJsonMap) {
  std::filesystem::remove(folder.path() / "maps/hut.tmx");
  folder.write("maps/settings.json", "{}");
  folder.write("maps/hut.json", R"({"orientation": "orthogonal", "infinite": true, "tilewidth": 1,
    "tileheight": 1, "layers": [
    {"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 6, "height": 1, "data": [1,1,1,1,1,1]}]},
    {"type": "objectgroup", "name": "collision", "objects": [
      {"id": 1, "type": "place", "name": "bed", "x": 3, "y": 0, "width": 1, "height": 1},
      {"id": 2, "type": "portal", "x": 0, "y": 0, "width": 1, "height": 1, "properties": [
        {"name": "to_map", "value": "yard"}, {"name": "to_x", "value": 4}, {"name": "to_z", "value": 0}]}]}]})");
  std::vector<float> arrivals;
  const Atlas& atlas = world().atlas;
  for (const PortalRef ref : atlas.portals.refs())
    arrivals.push_back(atlas.portals[ref].arrival.position.x);
  EXPECT_THAT(arrivals, ElementsAre(4.5F, 3.5F));
  EXPECT_THAT(warnings(), testing::Contains(says("maps/hut.json:1", "count from its tile -2,0")));
}

TEST_F(Hamlet, TablesMayBeInTheCodePageThatTheWorldNames) {
  folder.write("items.csv", "name\ncaf\xE9");
  EXPECT_THAT(errors(), ElementsAre(says("items.csv:2", "code_page")));
  replace("world.yaml", "name:", "code_page: windows-1252\nname:");
  EXPECT_TRUE(world().items.find("café"));
  replace("world.yaml", "1252", "9999");
  EXPECT_THAT(errors(), testing::Contains(says("world.yaml:2", "must be a code page")));
}

TEST_F(Hamlet, ARowMayEndAtMidnightAsASpreadsheetWritesIt) {
  for (const std::string midnight : {"24:00", "24:00:00", "12:00:00 AM"}) {
    folder.write("schedules.csv",
                 "role,from,to,place,activity\ncook,22:00," + midnight + ",bed,nap");
    EXPECT_EQ(world().schedules.by_role.at(0).at(0).length, 2 * game_hour) << midnight;
  }
}

TEST_F(Hamlet, EveryFileReachesTheWorld) {
  const World& hamlet = world();
  EXPECT_THAT(loaded.warnings, IsEmpty());
  EXPECT_EQ(to_string(hamlet.calendar.start), "day 1 06:30");
  EXPECT_THAT(hamlet.atlas.sectors.names(), ElementsAre("village", "moor"));
  EXPECT_FALSE(hamlet.atlas.is_gate(hamlet.atlas.portals[hamlet.atlas.portals.find("yard#3")]));
  EXPECT_EQ(hamlet.skills[{0}].cooldown_ticks, 2 * ticks_per_second);

  const SpawnDef& rats = hamlet.spawns[hamlet.spawns.find("yard#4")];
  EXPECT_EQ(rats.count, 3);
  EXPECT_EQ(rats.respawn, game_hour);
  EXPECT_TRUE(hamlet.kinds[rats.kind].areas.allows(AreaKind::water));
  EXPECT_FALSE(hamlet.kinds[rats.kind].areas.allows(AreaKind::safe));
  EXPECT_THAT(hamlet.factions[hamlet.kinds[rats.kind].faction].enemies,
              ElementsAre(hamlet.factions.find("folk")));

  const RoleDef& cook = hamlet.roles[hamlet.people[{0}].roles.at(0)];
  const ScheduleEntry& morning = hamlet.schedules.by_role.at(0).at(1);
  EXPECT_EQ(morning.from, 7 * game_hour);
  EXPECT_EQ(hamlet.atlas.places[morning.place].spots.size(), 8);
  EXPECT_EQ(hamlet.pools[cook.chain.pools.at(0)].haunts.size(), 2);
  const ScenarioDef& greet = hamlet.scenarios[{0}];
  EXPECT_EQ(greet.parameters, (decltype(greet.parameters){{"a", 1.0}, {"b", "1"}, {"c", true}}));
  EXPECT_EQ(greet.limits.rate.every, hamlet.calendar.span_of(2));
}

TEST_F(Hamlet, OnePassFindsEveryMistakeAndSuggestsNames) {
  replace("kinds.yaml", "health: 9", "health: 0");
  replace("kinds.csv", "vermin", "vermn");
  replace("people.csv", "roles", "rols");
  replace("schedules.csv", "7:00", "22:00");
  replace("lines.yaml", "{name}", "{name");
  replace("scenarios/greet.lua", "return", "\nretrun x");
  replace("maps/yard.tmx", "1 game hour", "60");
  EXPECT_THAT(
      errors(),
      ElementsAre(says("kinds.csv:2", "did you mean 'vermin'"), says("kinds.yaml:1", "from 1 to"),
                  says("lines.yaml:1", "braces"), says("maps/yard.tmx:8", "bare number"),
                  says("people.csv:1", "did you mean 'roles'"), StartsWith("scenarios/greet.lua:2"),
                  says("schedules.csv:3", "on line 2")));
}

TEST_F(Hamlet, ABrokenFileCausesNoErrorInAnother) {
  for (const auto& [file, text] : files) {
    folder.write(file, "{\"");
    EXPECT_THAT(errors(), ElementsAre(StartsWith(file + ":1: ")));
    folder.write(file, text);
  }
}

TEST_F(Hamlet, ABrokenSettingsFileHidesNoOtherError) {
  folder.write("world.yaml", "[");
  replace("kinds.yaml", "folk", "flok");
  EXPECT_THAT(errors(), ElementsAre(StartsWith("kinds.yaml:1"), StartsWith("world.yaml:1")));
}

TEST_F(Hamlet, ANewerFormatIsRefusedAndNothingElseJudged) {
  replace("world.yaml", "format: 1", "weather: wet\nformat: 2");
  EXPECT_THAT(errors(), ElementsAre(says("world.yaml:2", "use a newer release")));
}

TEST_F(Hamlet, EachRuleOfContentHasItsError) {
  const std::vector<std::array<std::string, 4>> cases{
      {"world.yaml", "24min", "2 game hours", "real time, from 1s"},
      {"world.yaml", "green", "{map: yard, x: 2, z: 3}", "is not; the nearest is 1,3"},
      {"world.yaml", "hut]", "hut], inn: [hut]", "in the sector 'village' already"},
      {"world.yaml", "hut]", "hut], moor: []", "a sector needs a map"},
      {"world.yaml", "hut]", "], moor: [hut]", "one has taken its name"},
      {"world.yaml", "name:", "maps: {cell: 4}\nname:", "spans more than 8 cells"},
      {"world.yaml", "name:", "maps: {folder: gone}\nname:", "the folder 'gone'"},
      {"world.yaml", "name:", "maps: {overrides: {hat: {}}}\nname:", "did you mean 'hut'"},
      {"kinds.yaml", "health: 9", "walk_speed: 0", "from 0.01 to"},
      {"kinds.yaml", "health: 9", "walk_speed: 3, run_speed: 2", "is below"},
      {"kinds.yaml", "health: 9", "shortest_life: 2h, longest_life: 1h", "is shorter"},
      {"kinds.yaml", "health: 9", "skills: [nip, nip]", "listed twice"},
      {"kinds.yaml", "health: 9", "areas: ground", "ground and safe to be a person's"},
      {"kinds.yaml", "hero:", "rat:\nhero:", "is in kinds.yaml too"},
      {"kinds.yaml", "hero:", "\"a\\e\":\nhero:", "is not a name"},
      {"kinds.csv", "rat", "rot", "unknown kind 'rat'; did you mean 'rot'"},
      {"people.csv", "ann,", "ann,hero,bed,\nann,", "duplicate name 'ann'"},
      {"people.csv", "bed", "island", "no way over dry land from 'green' to 'island'"},
      {"schedules.csv", "bed", "island", "no way over dry land from 'green' to 'island'"},
      {"pools.yaml", "bed", "island", "no way over dry land"},
      {"pools.yaml", "size", "stay: 0s, size", "1 game minute or more"},
      {"skills.yaml", "2 game minutes", "0s", "a cast time or a cooldown"},
      {"scenarios.yaml", "limit", "script: ../greet.lua, limit", "there is no script"},
      {"maps/hut.tmx", "\"bed\"", "\"green\"", "there is a place 'green' on the map 'hut'"},
      {"maps/hut.tmx", "0,0,0,0", "0,0,0,1", "no dry land to stand on"},
      {"maps/hut.tmx", "to_map", "to", "needs the property 'to_map'"},
      {"maps/yard.tmx", "water", "lava", "the choices are water, safe"}};
  for (const auto& [file, old_text, new_text, cause] : cases) {
    replace(file, old_text, new_text);
    EXPECT_THAT(errors(), testing::Contains(HasSubstr(cause)));
    folder.write(file, files[file]);
  }
}

TEST_F(Hamlet, BlemishesInMapsAreMendedWithAWarning) {
  draw_yard({spawn("rat", {6, 3}),
             spawn("rat", {8, 2, 5, 1}),
             portal({0, 3}, "hut", 9, 9),
             portal({1, 3}, "hat", 0, 0),
             {"SPAWN", "rat", {0, 0, 0, 0}, {{"cuont", "2"}}},
             {"spwan", "rat"}});
  EXPECT_THAT(warnings(), ElementsAre(says("maps/yard.tmx:5", "moves to tile"),
                                      says("maps/yard.tmx:6", "over the edge"),
                                      says("maps/yard.tmx:7", "leads to 3,0"),
                                      says("maps/yard.tmx:8", "left out: unknown map 'hat'"),
                                      says("maps/yard.tmx:9", "did you mean 'count'"),
                                      says("maps/yard.tmx:10", "did you mean 'spawn'")));
  const World& hamlet = world();
  EXPECT_EQ(hamlet.atlas.portals.size(), 3);
  EXPECT_EQ(hamlet.spawns[hamlet.spawns.find("yard#5")].region.max, Vec3(9, 0, 4));
}

TEST_F(Hamlet, ANewSpawnUsesTheDefaultKind) {
  draw_yard({spawn("bat", {4, 0})});
  replace("world.yaml", "name:", "default_kind: rat\nname:");
  EXPECT_THAT(warnings(),
              ElementsAre(says("maps/yard.tmx:5", "no kind 'bat', so this spawn uses 'rat'")));
  EXPECT_EQ(world().spawns.size(), 2);
}

TEST_F(Hamlet, ABrainThatCannotDoItsJobIsPointedOut) {
  folder.write("graphs/walker.yaml", "root: attack");
  EXPECT_THAT(warnings(), ElementsAre(says("kinds.yaml:1", "no skills"),
                                      says("pools.yaml:1", "follow_schedule"),
                                      says("schedules.csv:2", "follow_schedule")));
  folder.write("graphs/walker.yaml", "parameters: {far: {type: number}}\nroot: {wander: far}");
  EXPECT_THAT(errors(), ElementsAre(says("kinds.yaml:1", "default for its parameter 'far'")));
}

TEST_F(Hamlet, ABadSpawnHidesNoUnknownPlaceAndTheDefaultFactionCanBeNamed) {
  draw_yard({spawn("rat", {4, 0}, 1, "60")});
  replace("world.yaml", "start: green", "start: gren");
  replace("factions.yaml", "enemies: folk", "enemies: neutral");
  EXPECT_THAT(errors(), ElementsAre(StartsWith("maps/yard.tmx"), says("world.yaml:4", "'green'?")));
}

TEST_F(Hamlet, QuietMistakesInAGraphAreFound) {
  for (const auto& [graph, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"# Привет\nroot:\n  condition: ! self.in_combat", "put the text in quotes"},
           {"root: {wait: -2s}", "below zero"},
           {"root: {wait: {for: 5s, up_to: 2s}}", "shorter than"},
           {"root: {plan: y}\ntasks: {x: {do: atack}, y: {do: wander}}",
            "did you mean 'attack'?"}}) {
    folder.write("graphs/extra.yaml", graph);
    EXPECT_THAT(errors(), ElementsAre(HasSubstr(complaint)));
  }
  folder.write("graphs/base.yaml", "parameters: {roam: 1}\nroot: {wander: roam}");
  folder.write("graphs/extra.yaml", "extends: base\nparameters: {raom: 30}");
  EXPECT_THAT(warnings(), ElementsAre(says("graphs/extra.yaml:2", "did you mean 'roam'?")));
}

TEST_F(Hamlet, LikelySlipsAreWarnedOf) {
  for (const char* file : {"kind.yaml", "roles.yml", "graphs/idle.yml", "README.md"})
    folder.write(file, "");
  replace("people.csv", "ann,", "bob,hero,bed,cook\nann,");
  replace("kinds.csv", "rat,", "Total,,,,\nrat,");
  EXPECT_THAT(
      warnings(),
      ElementsAre(StartsWith("graphs/idle.yml"), says("kind.yaml:1", "'kinds.yaml'"),
                  says("kinds.csv:2", "nothing in the world"), says("roles.yml:1", "'roles.yaml'"),
                  says("schedules.csv:2", "2 people are due at 'bed'")));
}

TEST_F(Hamlet, AMapMayHaveItsOwnScale) {
  replace("world.yaml", "name:", "maps: {view: 20, overrides: {hut: {tile: 2, cell: 8}}}\nname:");
  const Atlas& atlas = world().atlas;
  const MapDef& hut = atlas.maps[atlas.maps.find("hut")];
  EXPECT_EQ(std::pair(hut.cell_m, hut.view_m), std::pair(8.0F, 20.0F));
  EXPECT_EQ(atlas.portals[atlas.portals.find("yard#3")].arrival.position, Vec3(3, 0, 1));
  EXPECT_THAT(atlas.places[hut.places.at(0)].spots, ElementsAre(Vec3(7, 0, 1)));
}

TEST_F(Hamlet, SpotsAreJoinedToEachOther) {
  draw_yard({place("split", {3, 0, 5, 2})});
  const Atlas& atlas = world().atlas;
  const std::vector<Vec3>& spots = atlas.places[atlas.places.find("split")].spots;
  EXPECT_EQ(spots.size(), 5) << "the larger side of the wall, less the portal";
  for (const Vec3 spot : spots) EXPECT_LT(spot.x, 6);
}

TEST_F(Hamlet, DamagedFilesGiveAWorldOrAnError) {
  constexpr std::string_view letters = "\n\t \"',:;-[]{}<>&*#09az\xFF";
  Random random;
  for (int round = 0; round < 500; ++round) {
    const auto& [file, text] = *std::next(files.begin(), random.between(0, std::ssize(files) - 1));
    std::string damaged = text;
    damaged.replace(random.below(text.size()), random.below(6), random.below(2),
                    letters[random.below(letters.size())]);
    folder.write(file, damaged);
    const bool sound = errors().empty();
    ASSERT_EQ(loaded.world != nullptr, sound) << damaged;
    folder.write(file, text);
  }
}

}  // namespace
}  // namespace yonder::formats
