// How much more a shard gets done with two busy sectors on two cores than with one on one.
#pragma once

#include "sim/core/time.h"
#include "tools/bench/measure.h"

namespace yonder::bench::serving {

struct CoresPlan {
  // In each sector. They are doubled until it cannot hold its tick rate, since a sector that can
  // does no more work however quick it is.
  int fewest_bodies = 20'000;
  int most_bodies = 160'000;
  Tick round_ticks = 40;
};

// The costs are by the wall clock, so two cores that do twice the work give a ratio of 0.5. Throws
// std::runtime_error when the process may not use two cores.
Report measure_cores(int rounds, const CoresPlan& plan = {});

}  // namespace yonder::bench::serving
