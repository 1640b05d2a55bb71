#include "tests/cluster/simulation/campaign.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace yonder::cluster {

void Campaign::run(std::uint64_t seed, Sabotage sabotage) {
  const Outcome outcome = simulate(seed, sabotage);
  const std::vector<std::string>& violations = outcome.findings.violations;
  fmt::print("seed {}: trace {:016x}, {}\n", seed, outcome.trace_hash,
             violations.empty() ? "passed" : "FAILED: " + violations.front());
  std::fflush(stdout);

  ++seeds;
  std::ranges::transform(counts, outcome.findings.counts, counts.begin(), std::plus());
  simulated += outcome.simulated;
  slowest_convergence = std::max(slowest_convergence, outcome.converged_in);
  if (violations.empty()) return;
  const std::string flag =
      sabotage == Sabotage::none
          ? ""
          : fmt::format(" --sabotage {}", sabotage_names.at(static_cast<std::size_t>(sabotage)));
  failures.push_back(
      fmt::format("seed {0} failed by {1:.1f} s:\n  {2}\nreplay it with: "
                  "build/bin/simulate-cluster --seed {0}{3} --log debug",
                  seed, seconds_in(outcome.simulated), fmt::join(violations, "\n  "), flag));
}

std::string Campaign::summary() const {
  std::string text;
  for (std::size_t index = 0; index < counts.size(); ++index)
    text += fmt::format("{:>10} {}\n", counts.at(index), counter_names.at(index));
  return text + fmt::format(
                    "{} of {} seeds failed, in {:.0f} simulated seconds; the slowest converged in "
                    "{:.1f} s\n",
                    failures.size(), seeds, seconds_in(simulated), seconds_in(slowest_convergence));
}

}  // namespace yonder::cluster
