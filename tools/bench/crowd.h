// What a walker's tick costs, with its searches and its avoidance, against DetourCrowd.
#pragma once

#include "sim/core/time.h"
#include "tools/bench/measure.h"

namespace yonder::bench {

struct ThrongPlan {
  int walkers = 1000;
  int side_m = 400;
  int dense_side_m = 160;  // of the square that the dense case keeps to
  Tick round_ticks = 20 * ticks_per_second;
  bool avoidance = true;  // ours
};

// Each round goes on from the last. The report is of the case whose ratio is worse.
Report measure_crowd(int rounds, const ThrongPlan& plan = {});

}  // namespace yonder::bench
