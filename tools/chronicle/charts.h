// Line charts of a run's censuses, as inline SVG.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/chronicle/chronicle.h"

namespace yonder::chronicle {

struct Chart {
  std::string title;
  std::vector<std::int64_t> counts;  // one for each census
  bool wide = false;                 // across the page, with the events marked
};

std::string figure_of(const World& world, const Chronicle& chronicle, const Chart& chart);

}  // namespace yonder::chronicle
