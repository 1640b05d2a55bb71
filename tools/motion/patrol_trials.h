// Whether each kind that patrols can keep to its route, found by running it round once, alone.
#pragma once

#include <string>
#include <vector>

#include "sim/state/world.h"

namespace yonder::motion {

struct PatrolTrial {
  std::string spawn;
  std::string label;
  std::string kind;
  float round_s = 0;
  float worst_lag_s = 0;    // its distance from where it is due, at the round's mean speed
  float worst_stray_m = 0;  // from the middle of its lane; zero unless it is a vehicle
  std::vector<std::string> flags;
};

std::vector<PatrolTrial> try_patrols(const World& world);

}  // namespace yonder::motion
