#pragma once

#include "sim/core/geometry.h"

namespace yonder::movement {

// What a height adds to a vector counts only in flight.
inline Vec3 as_travelled(Vec3 vector, bool flown) {
  return flown ? vector : Vec3{vector.x, 0, vector.z};
}

}  // namespace yonder::movement
