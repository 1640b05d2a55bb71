// Polygons seen from above. They may be concave, and wound either way.
#pragma once

#include <span>

#include "sim/core/geometry.h"

namespace yonder {

bool encloses(std::span<const Vec3> corners, Vec3 point);
// Zero inside. There must be a corner.
float metres_outside(std::span<const Vec3> corners, Vec3 point);

}  // namespace yonder
