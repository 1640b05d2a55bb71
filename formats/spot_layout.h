// What maps of every sort share in laying out a place's spots.
#pragma once

#include <cstddef>
#include <vector>

#include "sim/state/schedule_definitions.h"

namespace yonder::formats {

// Up to `most` of the points: the nearest to the middle, and then each the farthest from all
// before.
std::vector<Vec3> spread_over(const std::vector<Vec3>& points, Vec3 middle, std::size_t most);

SpotRange append_spots(PlaceSpots& spots, const std::vector<Vec3>& points);

}  // namespace yonder::formats
