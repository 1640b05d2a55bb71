#include "tools/bench/scenarios.h"

#include <gmock/gmock.h>

namespace yonder::bench {
namespace {

TEST(ScenariosBench, ScenariosSpeakAndPayAndLeaveTheFightsAsTheyWere) {
  const Report report = measure_scenarios(1, {.groups = 4});
  EXPECT_THAT(report.faults, testing::IsEmpty());
  EXPECT_THAT(report.figures, testing::Each(testing::Pair(testing::_, testing::Gt(0))));
}

TEST(ScenariosBench, HelpersWhoEarnNothingAreAFault) {
  EXPECT_THAT(measure_scenarios(1, {.groups = 4, .players_damage = 0}).faults,
              testing::ElementsAre("no helper was paid"));
}

}  // namespace
}  // namespace yonder::bench
