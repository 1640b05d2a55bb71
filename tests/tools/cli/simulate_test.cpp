#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/sim/society/village.h"
#include "tests/support/process.h"

namespace yonder::test {
namespace {

using testing::HasSubstr;
using testing::Not;

// A flood drowns the keeper at noon on day 1, and her post waits a day before it asks the pool.
Finished simulate_flood(std::vector<std::string> flags) {
  Sketch sketch = village(
      "keeper: {home: near, essential: true, succession: [pool], pool: drifters, wait: 1 game day}",
      "<script>alert(1)</script>,villager,inn,keeper,,,");
  sketch.append("events.yaml", R"(
'"><img src=x>': {sector: near, at: "12:00", dates: 1, strikes: {count: 1, cause: <i>a & b</i>}})");
  const ScratchDir folder;
  sketch.write(folder);
  flags.insert(flags.begin(), {"simulate", folder.path()});
  return run_yonder(std::move(flags));
}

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

TEST(Simulate, CountsWhoDiedOfWhatAndHowTheirPostsWereFilled) {
  const auto run = nlohmann::json::parse(simulate_flood({"--days", "5", "--json"}).out);
  EXPECT_EQ(run.at("population_start"), 4);
  EXPECT_EQ(run.at("people_died"), 1);
  EXPECT_EQ(run.at("first_people_dead_percent"), 25);
  EXPECT_EQ(run.at("deaths_by_cause").dump(), R"({"<i>a & b</i>":1})");
  EXPECT_EQ(run.at("successions_by_step").at("pool"), 1);
  EXPECT_EQ(run.at("successions_by_step").at("kin"), 0);
  EXPECT_EQ(run.at("events").front(), 1);
  EXPECT_NEAR(run.at("longest_essential_vacancy_days").get<double>(), 1.05, 0.05);
  EXPECT_EQ(run.at("longest_essential_vacancy_role"), "keeper");
}

TEST(Simulate, WithNoPoolsAPostStaysVacantToTheEnd) {
  const auto run =
      nlohmann::json::parse(simulate_flood({"--days", "5", "--json", "--no-pools"}).out);
  EXPECT_EQ(run.at("population_start"), 1);
  EXPECT_EQ(run.at("population_end"), 0);
  EXPECT_EQ(run.at("successions"), 0);
  EXPECT_NEAR(run.at("longest_essential_vacancy_days").get<double>(), 5 - 4.0 / 24, 0.01);
}

TEST(Simulate, WritesAChronicleInWhichNamesStayText) {
  const ScratchDir folder;
  const std::string file = folder.path() / "chronicle.html";
  EXPECT_EQ(simulate_flood({"--days", "5", "--html", file}).out,
            simulate_flood({"--days", "5"}).out);
  const std::string page = read_file(file);
  for (const char* told :
       {"<b>&quot;&gt;&lt;img src=x&gt;</b> came to near, and struck down 1.",
        "<b>&lt;script&gt;alert(1)&lt;/script&gt;</b> (keeper) died of ",
        "died of &lt;i&gt;a &amp; b&lt;/i&gt; at inn.", "fell vacant, and stayed so for",
        ", a wanderer, followed &lt;script&gt;", "<b>People</b> 4 to 3", "<b>beyond</b> 3 to 2",
        "<b>drifters</b> 3 to 2", "<b>keeper</b> 1 to 1, least 0"})
    EXPECT_THAT(page, HasSubstr(told));
  for (const char* markup : {"<script", "<img", "<i>"}) EXPECT_THAT(page, Not(HasSubstr(markup)));
}

TEST(Simulate, ChartsEvenARunOfNoDaysAndSaysWhenItCannotWrite) {
  const ScratchDir folder;
  const std::string file = folder.path() / "chronicle.html";
  EXPECT_EQ(simulate_flood({"--days", "0", "--html", file}).status, 0);
  EXPECT_THAT(read_file(file),
              testing::AllOf(HasSubstr("Nothing happened."), HasSubstr("every count: keeper 1."),
                             Not(HasSubstr("nan"))));
  const Finished failed = simulate_flood({"--days", "1", "--html", file + "/below"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("cannot write"));
}

TEST(Simulate, MisspeltIsNamedWithTheNearestCommand) {
  const Finished finished = run_yonder({"simulat", "vale"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(finished.err, "yonder: unknown command 'simulat'; did you mean 'simulate'?\n");
}

}  // namespace
}  // namespace yonder::test
