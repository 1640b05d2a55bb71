// Runs many bots from one thread, each a real client on its own connection.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "tools/bots/tally.h"

namespace yonder::bots {

struct SwarmPlan {
  std::string address;
  std::int64_t count = 1;
  std::chrono::seconds length{60};  // from when all have joined, or failed to
  std::uint64_t seed = 1;           // also part of the names of the characters and their accounts
};

Tally run_swarm(const SwarmPlan& plan);

}  // namespace yonder::bots
