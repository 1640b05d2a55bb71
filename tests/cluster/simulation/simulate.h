// A whole cluster on one thread: real shards, links and gateways, with simulated clients, under
// seeded faults. docs/cluster-simulation.md says what it does and checks.
#pragma once

#include <cstdint>

#include "tests/cluster/simulation/audit.h"
#include "tests/cluster/simulation/findings.h"
#include "tests/cluster/simulation/sabotage.h"
#include "tests/cluster/simulation/scheduler.h"

namespace yonder::cluster {

// From the end of the last fault.
constexpr std::chrono::seconds time_to_converge{45};

struct Outcome {
  Findings findings;
  std::uint64_t trace_hash = 0;  // of every call, row and message, and its moment
  Time simulated{};
  Time converged_in{};
  Stock stock;  // as it ended
};

// The same build and arguments give the same outcome. It logs at spdlog's present level, with the
// simulated time and process.
Outcome simulate(std::uint64_t seed, Sabotage sabotage = Sabotage::none);

}  // namespace yonder::cluster
