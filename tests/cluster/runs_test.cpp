#include <fmt/format.h>
#include <gmock/gmock.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "tests/cluster/simulation/campaign.h"
#include "tests/support/process.h"

namespace yonder::cluster {
namespace {

using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr int parts = 4;
constexpr int seeds_in_part = 60;

struct Simulation : testing::Test {
  Simulation() { spdlog::set_level(spdlog::level::off); }

  static test::Finished run_program(std::vector<std::string> arguments) {
    const std::filesystem::path yonder = test::yonder_command({}).front();
    arguments.insert(arguments.begin(), yonder.parent_path() / "simulate-cluster");
    test::Process program(std::move(arguments));
    const int status = program.wait();
    return {status, program.out(), program.err()};
  }

  // Of the first seed that fails, if any of the first few does.
  static std::string first_failure(Sabotage sabotage) {
    Campaign campaign;
    for (int seed = 1; seed <= 20 && campaign.failures.empty(); ++seed)
      campaign.run(seed, sabotage);
    return fmt::to_string(fmt::join(campaign.failures, ""));
  }
};

struct Seeds : Simulation, testing::WithParamInterface<int> {};
INSTANTIATE_TEST_SUITE_P(Part, Seeds, testing::Range(0, parts));

TEST_P(Seeds, KeepEveryInvariantAndConvergeAndTryEverything) {
  Campaign campaign;
  for (int seed = 1; seed <= seeds_in_part; ++seed) campaign.run(GetParam() * seeds_in_part + seed);
  fmt::print("{}", campaign.summary());
  for (const std::string& failure : campaign.failures) ADD_FAILURE() << failure;
  for (std::size_t index = 0; index < counter_names.size(); ++index) {
    EXPECT_GT(campaign.counts.at(index), 0) << counter_names.at(index);
  }
}

TEST_F(Simulation, ASeedGivesOneTraceHereAndInAnotherProcess) {
  const std::string elsewhere = run_program({"--seed", "1", "--seeds", "6"}).out;
  std::uint64_t last = 0;
  // Backwards, so that nothing can depend on what ran before.
  for (int seed = 6; seed >= 1; --seed) {
    const std::uint64_t trace = simulate(seed).trace_hash;
    EXPECT_THAT(elsewhere, HasSubstr(fmt::format("seed {}: trace {:016x}", seed, trace)));
    EXPECT_NE(trace, std::exchange(last, trace));
  }
  EXPECT_EQ(simulate(1).trace_hash, last);
}

TEST_F(Simulation, FailsWithoutTheFence) {
  // On some seeds the check of each row's owner comes first.
  Campaign campaign;
  const testing::Matcher<const std::vector<std::string>&> caught =
      Contains(ContainsRegex("committed .* while shard .* owns"));
  for (int seed = 1; seed <= 200 && !caught.Matches(campaign.failures); ++seed)
    campaign.run(seed, Sabotage::no_fence);
  EXPECT_THAT(campaign.failures, caught);
}

TEST_F(Simulation, FailsWithoutTheRetryGuard) {
  EXPECT_THAT(first_failure(Sabotage::no_retry_guard),
              ContainsRegex("the ledger leaves it|refused a commit"));
}

TEST_F(Simulation, FailsWhenTheClusterDoesNotComeBack) {
  EXPECT_THAT(first_failure(Sabotage::endless_outage), HasSubstr("did not converge"));
}

TEST_F(Simulation, FailsWhenSectorsNeverStopMoving) {
  EXPECT_THAT(first_failure(Sabotage::restless_operator), HasSubstr("did not converge"));
}

TEST_F(Simulation, AFailureReplaysWithALogByTheCommandThatItPrints) {
  const std::string failure = first_failure(Sabotage::no_fence);
  const std::string program = "simulate-cluster ";
  ASSERT_THAT(failure, HasSubstr(program));
  std::istringstream words(failure.substr(failure.find(program) + program.size()));
  const test::Finished replay = run_program({std::istream_iterator<std::string>(words), {}});
  EXPECT_EQ(replay.status, 1);
  EXPECT_THAT(replay.out, HasSubstr(failure));
  EXPECT_THAT(replay.out, HasSubstr("VIOLATION"));
}

}  // namespace
}  // namespace yonder::cluster
