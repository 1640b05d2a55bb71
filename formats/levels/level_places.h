// Finding somewhere to stand in the boxes that designers give on a level.
#pragma once

#include <vector>

#include "formats/tiled/ground.h"
#include "formats/tiled/map_source.h"
#include "sim/space/atlas.h"
#include "sim/state/schedule_definitions.h"

namespace yonder::formats {

// The floor nearest the point. It is `inside` when that is less than a stride away.
std::optional<Foothold> level_foothold(const Terrain& level, Vec3 point, AreaMask areas);

// It has no spots, which is reported, when it holds no floor.
PlaceDef place_on_level(const MapSource& level, const ObjectSource& source, MapRef map,
                        Diagnostics& diagnostics);
// Its plain spots, those of the level's that it covers, and a fringe just outside it.
PlaceSpots spots_on_level(const MapSource& level, const PlaceDef& place, Schedules& schedules,
                          Diagnostics& diagnostics);

}  // namespace yonder::formats
