// Angles by series, since libraries differ in the last bit and a world must run alike everywhere.
#pragma once

#include "sim/core/geometry.h"

namespace yonder {

float cosine_of(double degrees);
// About the y axis, anticlockwise as seen from above.
Vec3 turned(Vec3 way, double degrees);
// Clockwise from north, which is along -z.
inline Vec3 way_of_bearing(double degrees) {
  return turned({0, 0, -1}, -degrees);
}
// From 0 to 180, to within a hundredth of a degree. Zero if either has no length.
float degrees_between(Vec3 one, Vec3 other);

}  // namespace yonder
