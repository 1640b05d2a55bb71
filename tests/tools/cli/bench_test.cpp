#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace yonder::test {
namespace {

TEST(Bench, ItPrintsItsFiguresAsJson) {
  const Finished run = run_yonder({"bench", "brain", "--json", "--rounds", "1"});
  ASSERT_EQ(run.status, 0) << run.err;
  const nlohmann::json report = nlohmann::json::parse(run.out);
  EXPECT_DOUBLE_EQ(report.at("ratio").get<double>(),
                   report.at("ours").get<double>() / report.at("baseline").get<double>());
  EXPECT_EQ(report.at("checksum"), "c6ae7b802465b536");
  EXPECT_TRUE(report.at("unit").is_string());
}

TEST(Bench, AnUnknownWorkloadIsWrongUsage) {
  EXPECT_EQ(run_yonder({"bench", "brian"}).status, 2);
}

}  // namespace
}  // namespace yonder::test
