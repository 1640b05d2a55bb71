// Danger as a cost of paths. A navmesh's polygons are too coarse for it, so the way round is looked
// for over the squares of the influence map, and only when the plain way is dangerous.
#pragma once

#include "sim/state/teamwork.h"

namespace yonder::tactics {

constexpr std::int32_t max_detour_squares = 512;

// Replaces the path that a cautious body has just set out on, if another costs less.
void skirt_danger(const World& world, Spaces& spaces, const Teamwork& teamwork, Body& body);

}  // namespace yonder::tactics
