// All that `yonder motion` finds out about a world, and the three ways in which it tells it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/motion/handling.h"
#include "tools/motion/patrol_trials.h"

namespace yonder::motion {

struct Attack {
  std::string skill;
  float reach_m = 0;
  Sweep sweep;
};

struct Study {
  std::vector<Handling> kinds;
  std::vector<PatrolTrial> patrols;
  std::vector<Attack> attacks;  // those with hit volumes

  std::size_t outliers() const;
  std::size_t failed_patrols() const;
};

Study study(const World& world);

std::string text_of(const Study& study);
std::string json_of(const Study& study);
// One HTML file that needs nothing else.
std::string page_of(const Study& study);

}  // namespace yonder::motion
