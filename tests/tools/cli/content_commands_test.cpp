// check, import and path, as a user runs them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <array>
#include <sstream>

#include "tests/support/process.h"
#include "tests/support/tiled_map.h"

namespace yonder::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

std::string vale() {
  return source_dir() / "worlds/vale";
}

TEST(Check, TheExampleWorldIsClean) {
  const Finished run = run_yonder({"check", vale(), "--json"});
  ASSERT_EQ(run.status, 0) << run.out;
  const Json report = Json::parse(run.out);
  EXPECT_EQ(report["maps"], 13);
  EXPECT_GT(report["people"], 300);
  EXPECT_EQ(report["warnings"], Json::array());
}

TEST(Check, AnErrorFailsWithItsFileAndLine) {
  const ScratchDir world;
  std::filesystem::copy(vale(), world.path(), std::filesystem::copy_options::recursive);
  world.write("roles.yaml",
              read_file(world.path() / "roles.yaml").insert(0, "\nbard: {home: twon}\n"));
  const Finished run = run_yonder({"check", world.path(), "--json"});
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(Json::parse(run.out)["errors"], Json::parse(R"([{"file": "roles.yaml", "line": 2,
      "message": "unknown sector 'twon'; did you mean 'town'?"}])"));
  EXPECT_THAT(run_yonder({"check", world.path()}).out, HasSubstr("/roles.yaml:2: error: unknown"));
  EXPECT_THAT(run_yonder({"check", world.path() / "maps"}).out, HasSubstr("has no world.yaml"));
}

TEST(Path, EveryQueryGetsItsLineAndABadOneFailsTheRun) {
  const ScratchDir folder;
  const auto queries =
      folder.write("queries", R"({"map": "inn", "from": [9.5,0,11.5], "to": [16.5,0,2.5]}
{"map": "ink", "from": [1,0,1], "to": [2,0,2]}
{"map": "inn", "from": [1,0], "to": [2,0,2]}
{"map": "wilds", "from": [3,0,48], "to": [85,0,70]}
)");
  const Finished run = run_yonder({"path", vale(), "--queries", queries});
  std::istringstream out(run.out);
  std::array<Json, 4> answers;
  for (Json& answer : answers) out >> answer;
  EXPECT_GT(answers[0]["points"].size(), 2);
  EXPECT_EQ(answers[0]["points"].back(), Json({16.5, 0, 2.5}));
  EXPECT_EQ(answers[3], Json({{"found", false}})) << "the goal is in the pond";
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("queries:2: error: unknown map 'ink'; did you mean 'inn'?"));
  EXPECT_THAT(run.err, HasSubstr("queries:3: error: 'from' must be"));
}

class Import : public testing::Test {
 public:
  Import() {
    folder.write("names.yaml", "spawn: {type: mob, count: many}\n");
    draw("a_dead_end", {mob("=1+1", 50)});
    draw("hub",
         {mob("player", 2), portal({0, 0}, "a_dead_end", 5, 5), portal({9, 0}, "cave", 5, 5)});
    draw("cave", {mob("bat, \"giant\"", 1)});
  }

  static MapObject mob(const std::string& name, int count) {
    return {"mob", name, {2, 2, 6, 6}, {{"many", std::to_string(count)}}};
  }
  void draw(const std::string& map, const std::vector<MapObject>& objects) const {
    folder.write("my maps: #1/" + map + ".tmx", tiled_map(open_ground(12, 12), objects));
  }
  // With relative paths, which must not reach the world as they are.
  Finished run() const {
    return run_yonder({"import", "tiled", std::filesystem::relative(folder.path() / "my maps: #1"),
                       "--names", folder.path() / "names.yaml", "--out", world, "--json"});
  }
  Json check() const { return Json::parse(run_yonder({"check", world, "--json"}).out); }

  ScratchDir folder;
  std::filesystem::path world = folder.path() / "out/world";
};

TEST_F(Import, MakesACleanWorldThatStartsWherePortalsLeadOn) {
  const Finished finished = run();
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(Json::parse(finished.out)["start"], "hub");
  EXPECT_EQ(check(), Json::parse(R"({"maps": 3, "spawns": 3, "monsters": 53, "portals": 2,
      "people": 0, "errors": [], "warnings": []})"));
  EXPECT_THAT(read_file(world / "kinds.csv"), HasSubstr("\n'=1+1,"));
}

TEST_F(Import, TheMapsStayTheSource) {
  ASSERT_EQ(run().status, 0);
  draw("tower", {mob("ghost", 7)});
  EXPECT_EQ(check()["monsters"], 60);
}

TEST_F(Import, AWorldMovesWithMapsThatWereNamedByARelativePath) {
  ASSERT_EQ(run().status, 0);
  EXPECT_THAT(read_file(world / "world.yaml"), HasSubstr("../../my maps"));
}

TEST_F(Import, OverwritesNothing) {
  folder.write("out/world/kinds.csv", "mine");
  EXPECT_THAT(run().err, HasSubstr("kinds.csv:1: error: this file exists"));
  EXPECT_EQ(read_file(world / "kinds.csv"), "mine");
  EXPECT_FALSE(exists(world / "world.yaml"));
}

TEST_F(Import, WritesNothingWhenAMapIsRefused) {
  folder.write("my maps: #1/sea.tmj", "{}");
  const Finished finished = run();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("sea.tmj:1: error: this is no Tiled map"));
  EXPECT_FALSE(exists(world));
}

}  // namespace
}  // namespace yonder::test
