// Baked navmeshes, kept in files that are named for a hash of what they were baked from. The cache
// only saves time: a file that is missing, damaged or cannot be written costs a bake.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "sim/space/level/level_terrain.h"

namespace yonder::formats {

// $YONDER_NAVMESH_CACHE, or else yonder/navmeshes in the user's cache. Empty when there is neither.
std::filesystem::path default_navmesh_folder();

struct NavmeshCache {
  std::filesystem::path folder = default_navmesh_folder();  // empty for no cache
  std::uintmax_t most_bytes = std::uintmax_t{1} << 30;

  std::optional<BakedPatches> find(std::uint64_t key) const;
  // Then drops the files that were used longest ago, until the rest fit. False if it cannot write.
  bool keep(std::uint64_t key, const BakedPatches& patches) const;
};

}  // namespace yonder::formats
