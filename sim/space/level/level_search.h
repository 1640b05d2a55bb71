// Paths on a level. A short one is one search of the navmesh. A long one is a search of the coarse
// graph, which gives waypoints, and then a slice for each: a short search from one to the next. So
// no search nears Detour's limit on nodes, and the later slices can wait for later ticks.
#pragma once

#include "sim/space/level/floors.h"

namespace yonder {

enum class Slices : std::uint8_t { first, all };

Path search_level(Floors& floors, const FloorPoint& from, Vec3 to, AreaMask areas, Slices slices);

}  // namespace yonder
