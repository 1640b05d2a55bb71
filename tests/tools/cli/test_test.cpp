#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace yonder::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(SceneCommand, TheValesScenesPass) {
  const Finished finished = run_yonder({"test", source_dir() / "worlds/vale", "--json"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  const fs::directory_iterator scenes(source_dir() / "worlds/vale/scenes");
  EXPECT_EQ(nlohmann::json::parse(finished.out)["passed"], std::distance(scenes, {}));
}

TEST(SceneCommand, FailuresAreCountedExplainedAndWrittenAsJUnit) {
  const ScratchDir world;
  fs::copy(source_dir() / "worlds/vale", world.path(), fs::copy_options::recursive);
  const std::string actors = "actors: {<a&b>: {player: adventurer}}\n";
  world.write("scenes/mine/fails.yaml", actors + "steps: [expect: {actor: <a&b>, alive: false}]");
  world.write("scenes/mine/passes.yaml", actors + "steps: [expect: {actor: <a&b>, alive: true}]");
  world.write("scenes/mine/unreadable.yaml", actors + "steps: [wiat: 1s]");
  const fs::path junit = world.path() / "results.xml";

  const Finished finished = run_yonder({"test", world.path(), "--only", "mine/", "--junit", junit});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("scenes/mine/fails.yaml:2: expected within 10s"));
  EXPECT_THAT(finished.out, HasSubstr("1 passed, 2 failed"));
  EXPECT_THAT(read_file(junit), HasSubstr(R"(tests="3" failures="2")"));
  EXPECT_THAT(read_file(junit), HasSubstr("&lt;a&amp;b&gt; now has alive: true"));

  const Finished checked = run_yonder({"check", world.path()});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("unreadable.yaml:2: error: unknown step 'wiat'"));
  EXPECT_EQ(run_yonder({"test", world.path(), "--only", "nothing"}).status, 2);
}

}  // namespace
}  // namespace yonder::test
