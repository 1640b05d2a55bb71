// The points that a brain knows by name.
#pragma once

#include <optional>

#include "sim/state/mind.h"

namespace yonder::tactics {

// Its freshest word of an enemy who is out of sight, unless it has searched there. May be null.
const Percept* lead_of(const Body& body);

std::optional<Vec3> position_of(const Mind& mind, Anchor anchor);

}  // namespace yonder::tactics
