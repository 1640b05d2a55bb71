// Bakes a level on every core, unless the cache has it, and says how that is going.
#pragma once

#include <functional>
#include <string>

#include "formats/levels/navmesh_cache.h"

namespace yonder::formats {

using BakingProgress = std::function<void(const std::string& line)>;

void print_baking_progress(const std::string& line);  // on stderr

// Throws std::runtime_error, naming the cause.
std::shared_ptr<const Terrain> bake_level(Level level, const std::string& name,
                                          const NavmeshCache& cache = {},
                                          const BakingProgress& progress = print_baking_progress);

}  // namespace yonder::formats
