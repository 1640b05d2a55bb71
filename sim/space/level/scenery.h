// A level, indexed, and cut into the square patches that are baked one by one. Detour calls a patch
// a tile.
#pragma once

#include <cstdint>

#include "sim/space/level/triangle_tree.h"

namespace yonder {

struct Scenery {
  // Throws std::runtime_error, naming the cause, for a level that has too many voxels.
  explicit Scenery(Level given);

  std::int32_t patch_count() const { return columns * rows; }
  float patch_m() const { return static_cast<float>(patch_voxels) * level.voxel_m; }
  // The box in which a barrier stops the middle of a body of that size.
  Box zone_of(const LevelBarrier& barrier, const AgentSize& size) const;

  std::uint64_t hash = 0;  // of all that its navmeshes depend on
  TriangleTree triangles;
  Level level;  // without them
  Box bounds;   // with room for a body on the highest floor
  float voxel_height_m = 0;
  std::int32_t patch_voxels = 0;  // along a side
  std::int32_t columns = 0;
  std::int32_t rows = 0;
};

}  // namespace yonder
