// Graphs that go on through an adoption, and those that start again.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "tests/sim/adoption/editing.h"

namespace yonder::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// It gains `awake` as it starts, and the status in `boon` each time that it is hurt.
Sketch idol(const std::string& rest = "60s") {
  Sketch sketch;
  sketch.append("statuses.yaml",
                "awake: {max_stacks: 9}\ncalm: {max_stacks: 9}\nwild: {max_stacks: 9}");
  sketch.append("kinds.yaml", "idol: {graph: idol, health: 1000}");
  sketch.files["graphs/idol.yaml"] = R"(
blackboard:
  boon: {type: status, default: calm}
sector: {claims: 0, starts: 0}
flags: {halts: 0}
root:
  machine:
    states:
      only:
        enter: {set: {sector.claims: sector.claims + 1, sector.starts: sector.starts + 1}}
        exit: {set: {sector.claims: sector.claims - 1, flag.halts: flag.halts + 1}}
        do:
          - gain_status: awake
          - set: {boon: wild}
          - rules:
              - {when: event.damaged, do: {gain_status: boon}, fall_through: true}
              - do: {wait: )" + rest +
                                     "}";
  return sketch.add(spawn("idol", {14, 12}));
}

std::string shared_variables(const Stage& stage) {
  const graph::Commons& commons = stage.world->commons();
  const SectorState& state = field_of(stage);
  return fmt::format("claims {} starts {} halts {}",
                     state.blackboard[commons.sector.find("claims").index],
                     state.blackboard[commons.sector.find("starts").index],
                     state.flags[commons.flags.find("halts").index]);
}

std::vector<std::string> statuses_of(const Stage& stage, RecordId id) {
  std::vector<std::string> names;
  for (const HeldStatus& held : stage.body(id)->vitals.statuses)
    names.push_back(fmt::format("{} x{}", stage.world->statuses[held.status].name, held.stacks));
  return names;
}

TEST(Adoption, AnUnchangedGraphKeepsItsPlaceAndTheNamesInItsVariables) {
  Stage stage(idol());
  const RecordId ada = stage.join("Ada");
  stage.run(1);
  stage.adopt(renumbered(edited(idol(), "graphs/idol.yaml", "root:", "# Lines move.\nroot:")));
  stage.use(ada, "shoot", stage.monster());
  stage.run(1);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("awake x1", "wild x1"));
  EXPECT_EQ(shared_variables(stage), "claims 1 starts 1 halts 0");
}

TEST(Adoption, AChangedGraphGivesBackWhatItClaimedAndStartsAgain) {
  Stage stage(idol());
  stage.join("Ada");
  stage.run(1);
  stage.adopt(renumbered(idol("61s")));
  stage.run(1);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("awake x2"));
  EXPECT_EQ(shared_variables(stage), "claims 1 starts 2 halts 1");
  EXPECT_THAT(stage.violations(), IsEmpty());
}

TEST(Adoption, ATracedBrainIsTracedInItsNewGraph) {
  Stage stage(idol());
  stage.join("Ada");
  stage.driver.trace(stage.monster());
  stage.run(1);
  Sketch sketch = idol();
  sketch.files["graphs/idol.yaml"] = "root: {wait: 9s}";
  stage.adopt(sketch);
  EXPECT_THAT(field_of(stage).traces.at(stage.monster()).nodes, IsEmpty());
  stage.run(1);
  EXPECT_TRUE(field_of(stage).traces.at(stage.monster()).nodes.at(0).running);
}

TEST(Adoption, AGraphHasChangedWhenOnlyANameInItHas) {
  Stage stage(idol());
  stage.join("Ada");
  stage.run(1);
  // The status that it now names has the number that the other had.
  stage.adopt(edited(edited(idol(), "graphs/idol.yaml", "awake", "alert"), "statuses.yaml", "awake",
                     "alert"));
  stage.run(1);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("alert x1"));
}

TEST(Adoption, AnInterruptionGoesOnUnlessItsGraphHasChanged) {
  Sketch sketch = idol();
  sketch.files["graphs/trance.yaml"] = "root: [wait: 2s, gain_status: calm, wait: 60s]";
  Stage stage(sketch);
  stage.join("Ada");
  stage.run(1);
  const RecordId act = RecordId::from_hash(RecordType::act, 1 << 10);
  stage.driver.send({.to_record = stage.monster(), .message = InterruptOrder{act, "trance"}});
  stage.run(1);
  stage.adopt(renumbered(sketch));
  stage.run(2);
  EXPECT_THAT(statuses_of(stage, stage.monster()), ElementsAre("awake x1", "calm x1"));
  stage.adopt(edited(sketch, "graphs/trance.yaml", "60s", "50s"));
  EXPECT_FALSE(graph::is_interrupted(stage.body(stage.monster())->brain));
}

}  // namespace
}  // namespace yonder::test
