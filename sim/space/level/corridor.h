// Turns the polygons that a search chose into the points of a path.
#pragma once

#include <span>

#include "sim/space/level/floors.h"

namespace yonder {

// Adds the way from the path's last point to `end`, and what that cost. The points lie so close
// that a straight line from each to the next keeps to the floor, unless it is a link.
void follow_corridor(const Floors& floors, std::span<const dtPolyRef> corridor, Vec3 end,
                     AreaMask areas, Path& path);

}  // namespace yonder
