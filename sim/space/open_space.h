// A box with nothing in it. Every path is a straight line, and nothing blocks sight. All of it
// counts as plain ground, and is open to any mover.
#pragma once

#include <memory>

#include "sim/space/space.h"

namespace yonder {

std::shared_ptr<const Terrain> open_space(const Box& bounds);

}  // namespace yonder
