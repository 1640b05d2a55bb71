// The two worst things that players do to a sector: all fight in one cell, and arrive in a town.
#pragma once

#include "sim/core/time.h"
#include "tools/bench/measure.h"

namespace yonder::bench {

struct MeleePlan {
  int a_side = 500;
  Tick round_ticks = 5 * ticks_per_second;
  bool players_fight = true;
};

// A body's tick with so many players and as many monsters in one cell, against that with a tenth.
Report measure_melee(int rounds, const MeleePlan& plan = {});

struct ArrivalPlan {
  int people = 2000;
  Tick stay_ticks = 10 * ticks_per_second;
};

// The longest tick after a player is put down in a far town, against the 50 ms that a tick has.
Report measure_arrival(int rounds, const ArrivalPlan& plan = {});

}  // namespace yonder::bench
