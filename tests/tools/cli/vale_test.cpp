// A year of the example world, with its pools and without.
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <string>
#include <utility>
#include <vector>

#include "tests/support/files.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using nlohmann::json;

json year_of_the_vale(std::vector<std::string> flags) {
  flags.insert(flags.begin(),
               {"simulate", source_dir() / "worlds/vale", "--days", "365", "--json"});
  const Finished finished = run_yonder(std::move(flags));
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.err, "");
  const json year = json::parse(finished.out);
  EXPECT_GE(year.at("population_start"), 300);
  EXPECT_EQ(year.at("violations"), json::array());
  return year;
}

double share_left(const json& year) {
  return year.at("population_end").get<double>() / year.at("population_start").get<double>();
}

TEST(Vale, RefillsItselfThroughADeadlyYear) {
  const json year = year_of_the_vale({});
  EXPECT_GE(year.at("first_people_dead_percent"), 30);
  EXPECT_GT(year.at("deaths_by_cause").value("dragon fire", 0), 0);
  for (const char* step : {"heirs", "kin", "role", "lodgers", "pool"})
    EXPECT_GT(year.at("successions_by_step").at(step), 0) << step;
  EXPECT_NEAR(share_left(year), 1, 0.1);
  EXPECT_LE(year.at("longest_essential_vacancy_days"), 3);
}

TEST(Vale, LosesAQuarterOfItsPeopleWithNoPools) {
  EXPECT_LE(share_left(year_of_the_vale({"--no-pools"})), 0.75);
}

}  // namespace
}  // namespace yonder::test
