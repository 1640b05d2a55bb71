// Ground made of 3D geometry. Paths and steps keep to the navmesh of the smallest size that holds
// the mover, and sight goes from eye to eye among the triangles.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sim/space/level/scenery.h"

namespace yonder {

// What `bake_level_patch` gave for each patch.
using BakedPatches = std::vector<std::string>;

// `baked` is by size. Throws std::runtime_error, naming the cause.
std::shared_ptr<const Terrain> level_terrain(std::unique_ptr<const Scenery> scenery,
                                             std::span<const BakedPatches> baked);

}  // namespace yonder
