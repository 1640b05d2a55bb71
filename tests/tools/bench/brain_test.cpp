#include "tools/bench/brain.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"

namespace yonder::bench {
namespace {

using testing::ElementsAre;
using testing::Pair;

TEST(BrainBench, TheGraphAndItsBaselineBothReachThePeersChecksum) {
  const Report report = measure_brain(1);
  EXPECT_THAT(report.faults, testing::IsEmpty());
  EXPECT_THAT(report.notes, ElementsAre(Pair("checksum", "c6ae7b802465b536")));
  EXPECT_THAT(measure_brain(1, {.agents = 1000}).faults, testing::IsEmpty());
}

TEST(BrainBench, ATreeThatDoesOtherWorkIsAFault) {
  std::string tree = test::read_file(test::source_dir() / "tools/bench/brain.yaml");
  tree.replace(tree.find("home > 94"), 9, "home > 95");
  for (const std::int64_t agents : {1000, 10'000})
    EXPECT_THAT(measure_brain(1, {agents, tree}).faults,
                ElementsAre(testing::StartsWith("the graph has the checksum")));
}

}  // namespace
}  // namespace yonder::bench
