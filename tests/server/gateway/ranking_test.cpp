#include "server/gateway/ranking.h"

#include <gtest/gtest.h>

#include <cmath>

#include "sim/core/random.h"

namespace yonder::test {
namespace {

TEST(Ranking, TakesInTheOrderOfAStableSortAndStopsWhenTold) {
  Random random{1};
  for (const std::size_t wanted : {1, 300, 1000}) {
    // With equals, and with some beyond the bands at either end.
    std::vector<float> urgencies(1000);
    for (float& urgency : urgencies)
      urgency = std::exp2(static_cast<float>(random.below(900)) / 30 - 15);
    std::vector<std::uint32_t> sorted(urgencies.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, std::greater{}, [&](auto at) { return urgencies[at]; });
    sorted.resize(wanted);

    std::vector<std::uint32_t> taken;
    take_by_urgency(urgencies, [&](std::uint32_t at) {
      taken.push_back(at);
      return taken.size() < wanted;
    });
    EXPECT_EQ(taken, sorted);
  }
}

}  // namespace
}  // namespace yonder::test
