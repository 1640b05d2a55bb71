#pragma once

#include <cstdint>

#include "sim/state/tempo.h"
#include "sim/state/world.h"

namespace yonder {

// Where and when a rule runs. Every system reads it, and only the tick moves it on.
struct Moment {
  const World& world;
  std::uint64_t seed = 0;
  SectorRef sector;
  Tick tick = 0;
  GameTime time;
  Tempo tempo;
};

}  // namespace yonder
