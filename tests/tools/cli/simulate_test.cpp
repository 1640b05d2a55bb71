#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace yonder::test {
namespace {

nlohmann::json simulate(const std::string& days, const std::string& seed) {
  const Finished finished = run_yonder(
      {"simulate", source_dir() / "worlds/vale", "--days", days, "--seed", seed, "--json"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  return nlohmann::json::parse(finished.out);
}

TEST(Simulate, GivesOneHashForOneSeedAndAnotherForAnother) {
  EXPECT_EQ(simulate("3", "1")["hash"], simulate("3", "1")["hash"]);
  EXPECT_NE(simulate("3", "1")["hash"], simulate("3", "2")["hash"]);
  EXPECT_NE(simulate("3", "1")["hash"], simulate("4", "1")["hash"]);
}

TEST(Simulate, MisspeltIsNamedWithTheNearestCommand) {
  const Finished finished = run_yonder({"simulat", "vale"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(finished.err, "yonder: unknown command 'simulat'; did you mean 'simulate'?\n");
}

}  // namespace
}  // namespace yonder::test
