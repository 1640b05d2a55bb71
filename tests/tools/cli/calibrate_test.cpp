#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/stage/sketch.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

Finished calibrate(const Sketch& sketch, const std::string& journeys) {
  const ScratchDir folder;
  sketch.write(folder);
  return run_yonder({"calibrate", folder.path(), "--match-ups", "6", "--seeds", "100", "--journeys",
                     journeys, "--json"});
}

Sketch with_kinds(const std::string& kinds) {
  Sketch sketch;
  sketch.files["kinds.yaml"] = "hero: {faction: players, health: 100}\n" + kinds;
  return sketch;
}

TEST(Calibrate, FindsTheTwoModelsAlikeOnPlainContent) {
  Sketch sketch = with_kinds(R"(
rat: {health: 20, damage: 5, graph: monster, skills: [hit]}
villager: {faction: folk, health: 5, walk_speed: 2, graph: townsfolk}
drifter: {faction: folk, health: 5}
)");
  // The ring's sector has flags to share, as most worlds' do.
  sketch.append("graphs/wolf.yaml", "flags: {howling: false}");
  const Finished finished = calibrate(sketch.add_inn(0), "3");
  EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
  const nlohmann::json report = nlohmann::json::parse(finished.out);
  EXPECT_GE(report["match_ups"].size(), 6);
  EXPECT_EQ(report["journeys"].size(), 3);
  EXPECT_LE(report["win_rate_gap_points"], 10);
  EXPECT_LE(report["travel_time_gap_percent"], 10);
}

TEST(Calibrate, FailsWhereTheFarModelIsToldWhatIsNotSo) {
  // Far, it runs from the first blow. Near, it fights to the death.
  const Finished finished = calibrate(
      with_kinds(
          "rat: {health: 20, damage: 5, graph: monster, skills: [hit], far_flee_below: 99%}"),
      "0");
  EXPECT_EQ(finished.status, 1) << finished.err;
  EXPECT_GT(nlohmann::json::parse(finished.out)["win_rate_gap_points"], 20);
}

TEST(Calibrate, DoesNotPassAWorldWithNothingToCompare) {
  const Finished finished = calibrate(with_kinds(""), "3");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, testing::HasSubstr("nothing to compare"));
}

}  // namespace
}  // namespace yonder::test
