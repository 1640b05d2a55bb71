// Content's own selectors, which pick from a body's memory: an enemy to strike, a friend to heal.
#pragma once

#include <vector>

#include "sim/tactics/judging.h"

namespace yonder::tactics {

// The best first. `noted` may be null.
std::vector<BodyHandle> select(const Mind& mind, const SelectorDef& selector, Random& random,
                               Ranking* noted = nullptr);

}  // namespace yonder::tactics
