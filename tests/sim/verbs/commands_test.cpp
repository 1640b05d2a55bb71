#include <gmock/gmock.h>

#include "tests/stage/stage.h"

namespace yonder::test {
namespace {

constexpr command::Steer east{{1, 0, 0}};

class Commands : public testing::Test {
 public:
  Tick tick() const { return stage.statuses.at(ada).first; }
  const PlayerStatus& status() const { return stage.statuses.at(ada).second; }
  void run_ticks(int count) { stage.run(static_cast<float>(count) * tick_seconds); }
  float step_m() const { return status().run_m_per_s * tick_seconds; }

  Stage stage{Sketch()};
  RecordId ada = stage.join("Ada", 10, 12);
};

TEST_F(Commands, ACommandWaitsForItsTick) {
  stage.send({.player = ada, .action = east, .at_tick = tick() + 4});
  run_ticks(3);
  EXPECT_EQ(stage.location(ada).position.x, 10);
  EXPECT_EQ(status().last_sequence, 0);
  EXPECT_EQ(status().lead_ticks, 3);
  run_ticks(1);
  EXPECT_FLOAT_EQ(stage.location(ada).position.x, 10 + step_m());
}

TEST_F(Commands, ALateOneIsTakenAtOnceAndSaysHowLateItWas) {
  run_ticks(5);
  stage.send({.player = ada, .action = east, .at_tick = tick() - 2});
  run_ticks(1);
  EXPECT_FLOAT_EQ(stage.location(ada).position.x, 10 + step_m());
  EXPECT_EQ(status().lead_ticks, -3);
}

TEST_F(Commands, NoneWaitsLongerThanTheBound) {
  stage.send({.player = ada, .action = east, .at_tick = std::numeric_limits<Tick>::max()});
  run_ticks(max_lead_ticks + 1);
  EXPECT_FLOAT_EQ(stage.location(ada).position.x, 10 + step_m());
}

TEST_F(Commands, OneThatWaitsHoldsBackOnlyItsOwnPlayer) {
  const RecordId bo = stage.join("Bo", 10, 14);
  stage.send({.player = ada, .action = east, .at_tick = tick() + 4});
  stage.send(ada, command::Steer{{0, 0, 1}});
  stage.send(bo, east);
  run_ticks(4);
  EXPECT_FLOAT_EQ(stage.location(bo).position.x, 10 + 4 * step_m());
  EXPECT_EQ(stage.location(ada).position, Vec3(10, 0, 12 + step_m()));
}

TEST_F(Commands, ARunToAPointTellsItsCorners) {
  stage.order(ada, command::MoveTo{{30, 0, 12}});
  EXPECT_THAT(status().path, testing::ElementsAre(Vec3(30, 0, 12)));
}

TEST_F(Commands, AnIdIsSpentOnlyByACommandThatIsAccepted) {
  stage.send({.player = ada, .action = command::Respawn{}, .id = 7});
  stage.send({.player = ada, .action = east, .id = 7});
  stage.send({.player = ada, .action = east, .id = 7});
  stage.send({.player = ada, .action = east, .id = 6});
  run_ticks(1);
  std::vector<Refusal> refusals;
  refusals.reserve(stage.refusals.size());
  for (const RefusedCommand& refused : stage.refusals) refusals.push_back(refused.refusal);
  EXPECT_THAT(refusals,
              testing::ElementsAre(Refusal::not_dead, Refusal::repeated, Refusal::repeated));
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).last_command, 7);
}

TEST_F(Commands, TheIdOfACrossingTravelsWithThePlayerAndIsInItsReceipt) {
  stage.walk(ada, 3, 20);
  const Atlas& atlas = stage.world->atlas;
  const auto& portals = atlas.maps[stage.location(ada).map].portals;
  const PortalRef gate = *std::ranges::find_if(
      portals, [&](PortalRef it) { return atlas.is_gate(atlas.portals[it]); });
  stage.send({.player = ada, .action = command::UsePortal{gate}, .id = 3});
  ASSERT_TRUE(stage.run_until([&] { return stage.body(ada) && stage.map_of(ada) == "beyond"; }, 1));
  EXPECT_EQ(stage.stored<PlayerRecord>(ada).last_command, 3);
  ASSERT_EQ(stage.receipts.size(), 2) << "as it left, and again as it arrived";
  for (const PlayerReceipt& sent : stage.receipts) EXPECT_EQ(sent.receipt.command, 3);
}

}  // namespace
}  // namespace yonder::test
