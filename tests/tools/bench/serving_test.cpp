#include <gmock/gmock.h>

#include <thread>

#include "tests/support/process.h"
#include "tools/bench/serving/cores.h"
#include "tools/bench/serving/gateway.h"
#include "tools/bench/serving/play.h"

namespace yonder::bench::serving {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

GatewayPlan small_parade() {
  return {.program = test::yonder_command({})[0], .clients = 20, .round_ticks = 20};
}

PlayPlan small_play() {
  return {.program = test::yonder_command({})[0],
          .bots = 20,
          .bots_per_sector = 10,
          .bots_per_connection = 10,
          .side_m = 48};
}

TEST(GatewayBench, EveryClientSeesAHundredMoversWhereTheyAre) {
  const Report report = measure_gateway(1, small_parade());
  EXPECT_THAT(report.faults, IsEmpty());
  EXPECT_THAT(report.figures, Contains(Pair("bytes_per_mover", testing::Le(8))));
}

TEST(GatewayBench, AGatewayThatLeavesMoversOutIsAFault) {
  GatewayPlan plan = small_parade();
  plan.limits.entity_bytes = 400;
  EXPECT_THAT(measure_gateway(1, plan).faults, ElementsAre("not every update had 100 movers"));
}

TEST(GatewayBench, InAMeleeEveryClientSeesEverybodyAndEveryBlow) {
  GatewayPlan plan = small_parade();
  plan.melee = true;
  const Report report = measure_gateway(1, plan);
  EXPECT_THAT(report.faults, IsEmpty());
  EXPECT_THAT(report.figures, Contains(Pair("entities_in_view", 39)));
  EXPECT_THAT(report.figures, Contains(Pair("strikes_per_update", testing::Ge(2))));
}

TEST(PlayBench, BotsThatShareConnectionsFightTradeAndCross) {
  PlayPlan plan = small_play();
  plan.length = std::chrono::seconds(150);
  plan.ends_once_all_is_done = true;
  const Report report = measure_play(plan);
  EXPECT_THAT(report.faults, IsEmpty());
  EXPECT_THAT(report.figures, Contains(Pair("connected", 20)));
}

TEST(PlayBench, BotsThatGetNothingDoneAreAFault) {
  PlayPlan plan = small_play();
  plan.length = {};
  plan.split = true;
  EXPECT_THAT(measure_play(plan).faults,
              ElementsAre("no bot killed", "no bots traded", "no bot crossed a gate"));
}

TEST(CoresBench, BothSectorsFightAndSectorsWithTimeToSpareAreAFault) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "it needs two cores";
  const Report report = measure_cores(1, {.fewest_bodies = 200, .most_bodies = 200});
  EXPECT_THAT(report.faults, ElementsAre(testing::HasSubstr("not busy enough")));
}

}  // namespace
}  // namespace yonder::bench::serving
