#include "sim/space/level/scenery.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "sim/core/hash.h"

namespace yonder {
namespace {

constexpr std::int32_t least_patch_voxels = 64;
constexpr std::int32_t most_patch_voxels = 512;
// Twelve bits of a polygon's reference, which leaves ten for the polygons of a patch.
constexpr std::int32_t most_patches = 4096;
constexpr float most_voxels_a_side = 64 * most_patch_voxels;
constexpr float least_voxel_height_m = 0.05F;
constexpr float most_voxels_high = 8000;  // Recast has 13 bits for them

struct LevelHasher {
  std::uint64_t hash = 0;

  void add(float number) { hash = hash_of(hash, std::bit_cast<std::uint32_t>(number)); }
  void add(std::size_t count) { hash = hash_of(hash, count); }
  void add(bool yes) { add(static_cast<std::size_t>(yes)); }
  void add(AreaKind kind) { add(static_cast<std::size_t>(kind)); }
  void add(Vec3 point) { add_all(point.x, point.y, point.z); }
  void add_all(auto... parts) { (add(parts), ...); }
};

std::uint64_t hash_of_level(const Level& level) {
  LevelHasher hasher;
  hasher.add_all(level.voxel_m, level.step_m, level.slope_degrees, level.triangles.size(),
                 level.areas.size(), level.links.size(), level.barriers.size());
  for (const Triangle& it : level.triangles)
    hasher.add_all(it.corners[0], it.corners[1], it.corners[2], it.kind);
  for (const AreaBox& it : level.areas) hasher.add_all(it.box.min, it.box.max, it.kind);
  for (const LevelLink& it : level.links)
    hasher.add_all(it.from, it.to, it.both_ways, it.max_radius_m);
  for (const LevelBarrier& it : level.barriers) hasher.add_all(it.box.min, it.box.max);
  for (const AgentSize& it : level.sizes) hasher.add_all(it.radius_m, it.height_m);
  return hasher.hash;
}

}  // namespace

Scenery::Scenery(Level given)
    : hash(hash_of_level(given)),
      triangles(std::exchange(given.triangles, {})),
      level(std::move(given)),
      bounds(triangles.bounds()) {
  bounds.max.y += level.sizes.back().height_m;
  const Vec3 size = bounds.max - bounds.min;
  if (const float side_m = std::max(size.x, size.z); side_m / level.voxel_m > most_voxels_a_side) {
    throw std::runtime_error(
        fmt::format("a side of {:g} m is more than {} voxels of {:g} m; raise 'voxel'", side_m,
                    most_voxels_a_side, level.voxel_m));
  }
  voxel_height_m = std::max(least_voxel_height_m, size.y / most_voxels_high);

  // Detour joins a link only to its own patch and those around it.
  float longest_link_m = 0;
  for (const LevelLink& link : level.links)
    longest_link_m = std::max(
        {longest_link_m, std::abs(link.to.x - link.from.x), std::abs(link.to.z - link.from.z)});
  for (patch_voxels = least_patch_voxels;; patch_voxels *= 2) {
    columns = std::max(1, static_cast<std::int32_t>(std::ceil(size.x / patch_m())));
    rows = std::max(1, static_cast<std::int32_t>(std::ceil(size.z / patch_m())));
    const bool suits = patch_count() <= most_patches && longest_link_m < patch_m();
    if (suits || patch_voxels == most_patch_voxels) break;
  }
}

Box Scenery::zone_of(const LevelBarrier& barrier, const AgentSize& size) const {
  // A polygon's edge may stray from the voxels, and must still keep clear of the barrier itself.
  const float margin_m = std::max(size.radius_m, 2 * level.voxel_m);
  return {barrier.box.min - Vec3{margin_m, 0, margin_m},
          barrier.box.max + Vec3{margin_m, 0, margin_m}};
}

}  // namespace yonder
