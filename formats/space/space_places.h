#pragma once

#include <vector>

#include "formats/tiled/map_source.h"
#include "sim/space/atlas.h"
#include "sim/state/schedule_definitions.h"

namespace yonder::formats {

// A ball, with spots spread through it.
PlaceDef place_in_space(const ObjectSource& source, MapRef map);
// Its plain spots, those of the map's that it covers, and a fringe just inside its edge.
PlaceSpots spots_in_space(const MapSource& map, const PlaceDef& place, Schedules& schedules);

}  // namespace yonder::formats
