#pragma once

#include <span>

#include "sim/space/atlas.h"

namespace yonder {

// The nearest of some locations, by straight lines from portal to portal, so that no map is
// searched. It is the first when portals lead to none.
Location nearest_of(const Atlas& atlas, Location from, std::span<const Location> goals);

// The smallest place that holds the location, so a room counts before its house. May be none.
PlaceRef place_at(const Atlas& atlas, Location location);

}  // namespace yonder
