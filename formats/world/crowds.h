// Who avoids whom: `avoidance` in world.yaml, and a kind's `avoidance` and `right_of_way`.
#pragma once

#include "formats/world/loading.h"

namespace yonder::formats {

// The world's default must have been read.
Manners read_manners(Loading& loading, Fields& fields);

}  // namespace yonder::formats
