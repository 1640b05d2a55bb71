// Attackers spread round their target: between blows, each sidles away from the others.
#pragma once

#include <span>

#include "sim/movement/crowd/mover.h"

namespace yonder::movement {

// The velocity that a standing attacker wants. Zero when it has room, or its quarry is out of
// reach.
Vec3 sidling(const Mover& self, Vec3 quarry, std::span<const Neighbour> neighbours, bool flies);

}  // namespace yonder::movement
