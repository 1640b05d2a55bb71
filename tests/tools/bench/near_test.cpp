#include "tools/bench/near.h"

#include <gmock/gmock.h>

#include "tools/bench/crush.h"

namespace yonder::bench {
namespace {

using testing::Contains;
using testing::Gt;
using testing::IsEmpty;
using testing::Pair;

constexpr NearPlan small_marches{.districts = 9,
                                 .round_ticks = 40 * ticks_per_second,
                                 .baseline = {.walkers = 10, .side_m = 40}};

TEST(NearBench, AQuarterFightAndHalfWalkAndAllLookAboutThem) {
  const Report report = measure_near(1, small_marches);
  EXPECT_THAT(report.faults, IsEmpty());
  EXPECT_THAT(report.figures, Contains(Pair("paths_per_s", Gt(50))));
}

TEST(NearBench, AWorldThatNobodyWakesIsAFault) {
  NearPlan plan = small_marches;
  plan.players_stay = false;
  EXPECT_THAT(measure_near(1, plan).faults, Contains("too few bodies were near"));
}

TEST(MeleeBench, EverybodyFightsAndMonstersDie) {
  EXPECT_THAT(measure_melee(3, {.a_side = 50}).faults, IsEmpty());
}

TEST(MeleeBench, PlayersWhoStandByAreAFault) {
  EXPECT_THAT(measure_melee(3, {.a_side = 50, .players_fight = false}).faults,
              Contains("no monster died"));
}

TEST(ArrivalBench, TheWholeTownWakesOverSeveralTicks) {
  const Report report = measure_arrival(1, {.people = 300});
  EXPECT_THAT(report.faults, IsEmpty());
  EXPECT_THAT(report.figures, Contains(Pair("ticks_to_wake", Gt(2))));
}

TEST(ArrivalBench, ATownThatIsStillWakingIsAFault) {
  EXPECT_THAT(measure_arrival(1, {.people = 300, .stay_ticks = 2}).faults,
              Contains("the town did not all wake"));
}

}  // namespace
}  // namespace yonder::bench
