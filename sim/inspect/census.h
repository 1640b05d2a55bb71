#pragma once

#include <cstdint>

namespace yonder {

struct SectorState;

// What those who place sectors, and those who guard their gates, need to know of one.
struct Census {
  std::int32_t players = 0;  // online
  std::int32_t queued = 0;
  bool full = false;
  bool player_is_fighting = false;  // one who lingers after a logout counts
};

namespace inspect {
Census take_census(const SectorState& state);
}

}  // namespace yonder
