// What three scenarios on every NPC add to a busy tick.
#pragma once

#include "tools/bench/measure.h"

namespace yonder::bench {

// Each group is eight NPCs and a player.
struct CrowdPlan {
  int groups = 125;
  int duels = 1;  // in each group, up to four; of the rest, two in three wander
  int players_damage = 5;
};

// Each round is another half minute of the same sector.
Report measure_scenarios(int rounds, const CrowdPlan& plan);

}  // namespace yonder::bench
