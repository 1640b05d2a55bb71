// Where an operator points.
#pragma once

#include <optional>

#include "sim/state/sector_state.h"

namespace yonder::verbs {

// None when content has no such place or map.
MapRef map_of(const Atlas& atlas, const Site& site);
// The part of the site that is on its map.
Box box_of(const Atlas& atlas, const Site& site);
// Somewhere in the site, or within a few steps of it, where one of that kind may stand.
std::optional<Vec3> ground_in(SectorState& state, const Site& site, KindRef kind, Random& dice);

}  // namespace yonder::verbs
