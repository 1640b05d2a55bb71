// What a body's tick costs at full fidelity, against what DetourCrowd takes to move one.
#pragma once

#include "tools/bench/crowd.h"

namespace yonder::bench {

struct NearPlan {
  int districts = 200;  // each has a player, and at least a hundred living bodies in all
  Tick settling_ticks = 20 * ticks_per_second;
  Tick round_ticks = 5 * ticks_per_second;
  bool players_stay = true;  // without them nothing is near, and the run fails
  ThrongPlan baseline;
};

// Each round goes on from the last.
Report measure_near(int rounds, const NearPlan& plan = {});

}  // namespace yonder::bench
