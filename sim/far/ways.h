// Finds the leg that a far person walks, among those that the sector has or by a search.
#pragma once

#include "sim/state/sector_state.h"

namespace yonder::far {

struct Origin {
  Location location;
  PlaceRef place;  // none unless they stand on a spot of one
  SpotNumber spot = 0;
  LegRef leg;  // that brought them here; may be none
};

Origin origin_at(const World& world, PlaceRef place, SpotNumber spot);

// Toward a spot of `goal`, on whatever map. The answer does not depend on what the sector has kept.
// Put someone on it before asking for another.
LegRef leg_toward(SectorState& state, const Origin& origin, PlaceRef goal, SpotNumber spot);
// One that goes nowhere.
LegRef leg_at(SectorState& state, Location location);

}  // namespace yonder::far
