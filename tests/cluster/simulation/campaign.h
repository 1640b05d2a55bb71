// Many seeds, and what to say of them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/cluster/simulation/simulate.h"

namespace yonder::cluster {

struct Campaign {
  // Prints a line, so that a crash too can be put down to its seed.
  void run(std::uint64_t seed, Sabotage sabotage = Sabotage::none);
  std::string summary() const;

  std::int64_t seeds = 0;
  Counts counts{};
  Time simulated{};
  Time slowest_convergence{};
  std::vector<std::string> failures;  // each with the command that replays it
};

}  // namespace yonder::cluster
