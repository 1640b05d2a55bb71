#pragma once

#include "sim/space/space.h"

namespace yonder::far {

// Level, open ground without end, on which far fights are estimated.
const Terrain& plain();

}  // namespace yonder::far
