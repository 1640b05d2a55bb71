// simulate-cluster: runs any number of seeds of the cluster's simulation, or replays one with a
// log.

#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "tests/cluster/simulation/campaign.h"

namespace yonder::cluster {
namespace {

int run(int count, char** arguments) {
  std::uint64_t first = 1;
  std::uint64_t seeds = 1;
  std::string level = "off";
  std::string sabotage = "none";
  CLI::App app("Simulates a whole cluster on one thread, under seeded faults");
  app.add_option("--seed", first, "The first seed")->capture_default_str();
  app.add_option("--seeds", seeds, "How many to run")
      ->check(CLI::Range(1, 1'000'000'000))
      ->capture_default_str();
  app.add_option("--log", level, "Print a log, in simulated time")
      ->check(CLI::IsMember({"off", "warn", "info", "debug", "trace"}));
  app.add_option("--sabotage", sabotage, "Break something, to see the run fail")
      ->check(
          CLI::IsMember(std::vector<std::string>(sabotage_names.begin(), sabotage_names.end())));
  CLI11_PARSE(app, count, arguments);

  spdlog::set_level(spdlog::level::from_str(level));
  const auto chosen = std::ranges::find(sabotage_names, sabotage) - sabotage_names.begin();
  Campaign campaign;
  for (std::uint64_t done = 0; done < seeds; ++done)
    campaign.run(first + done, static_cast<Sabotage>(chosen));
  for (const std::string& failure : campaign.failures) fmt::print("{}\n", failure);
  fmt::print("{}", campaign.summary());
  return campaign.failures.empty() ? 0 : 1;
}

}  // namespace
}  // namespace yonder::cluster

int main(int count, char** arguments) {
  try {
    return yonder::cluster::run(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
