// Who fights whom, when a fight starts, and how far it goes.
#pragma once

#include <string>
#include <vector>

#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

struct FactionDef {
  std::string name;
  std::vector<FactionRef> enemies;  // whom its members take for hostile on sight
};

struct Temper {
  float sight_m = 20;
  float leash_m = 30;
};

// The world's settings, from the `combat` section of world.yaml.
struct EngagementRules {};

}  // namespace yonder
