#include "tools/bench/crowd.h"

#include <gmock/gmock.h>

namespace yonder::bench {
namespace {

constexpr ThrongPlan small_throng{.walkers = 100, .side_m = 120, .dense_side_m = 56};

TEST(CrowdBench, NoFewerArriveAndNoMoreOverlapThanWithDetourCrowd) {
  const Report report = measure_crowd(1, small_throng);
  EXPECT_THAT(report.faults, testing::IsEmpty());
  EXPECT_THAT(report.figures, testing::Contains(testing::Pair("dense_neighbours", testing::Gt(6))));
}

TEST(CrowdBench, WalkingThroughEachOtherIsAFault) {
  ThrongPlan plan = small_throng;
  plan.avoidance = false;
  EXPECT_THAT(measure_crowd(1, plan).faults,
              testing::Contains("in the sparse case, more overlapped than with DetourCrowd"));
}

}  // namespace
}  // namespace yonder::bench
