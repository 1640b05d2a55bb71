// The content in the folder `marches`, on maps that a benchmark draws.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/state/world.h"
#include "tools/bench/drawn_map.h"

namespace yonder::bench {

struct Villagers {
  std::string home;
  std::string workplace;
  int count = 0;
};

// The maps are `march_0` and so on, in one sector.
std::shared_ptr<const World> load_marches(const std::vector<DrawnMap>& maps,
                                          const std::vector<Villagers>& villagers);

}  // namespace yonder::bench
