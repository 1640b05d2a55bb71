#include "formats/levels/bake_level.h"

#include <fmt/core.h>

#include <mutex>

#include "formats/side_by_side.h"
#include "sim/core/hash.h"
#include "sim/space/level/level_baking.h"

namespace yonder::formats {
namespace {

// A bake is told in tenths, unless it is so small that they would come all at once.
constexpr std::int64_t voxels_worth_tenths = 4'000'000;

BakedPatches bake_patches(const Scenery& scenery, const AgentSize& size,
                          const std::function<void(std::int32_t percent)>& tell) {
  const std::int32_t count = scenery.patch_count();
  const bool is_long =
      std::int64_t{count} * scenery.patch_voxels * scenery.patch_voxels >= voxels_worth_tenths;
  const std::int32_t tellings = is_long ? 10 : 1;
  BakedPatches patches(count);
  std::mutex telling;
  std::int32_t done = 0;
  tell(0);
  side_by_side(count, [&](std::uint32_t patch) {
    patches[patch] = bake_level_patch(scenery, size, static_cast<std::int32_t>(patch));
    const std::scoped_lock lock(telling);
    ++done;
    if (done * tellings / count > (done - 1) * tellings / count) tell(done * 10 / count * 10);
  });
  return patches;
}

}  // namespace

void print_baking_progress(const std::string& line) {
  fmt::print(stderr, "{}\n", line);
}

std::shared_ptr<const Terrain> bake_level(Level level, const std::string& name,
                                          const NavmeshCache& cache,
                                          const BakingProgress& progress) {
  auto scenery = std::make_unique<const Scenery>(std::move(level));
  std::vector<BakedPatches> baked;
  for (const AgentSize& size : scenery->level.sizes) {
    const std::uint64_t key = hash_of(level_baking_version, scenery->hash, baked.size());
    if (std::optional<BakedPatches> cached = cache.find(key)) {
      baked.push_back(std::move(*cached));
      continue;
    }
    baked.push_back(bake_patches(*scenery, size, [&](std::int32_t percent) {
      progress(fmt::format("baking {} for radius {:g} m: {}%", name, size.radius_m, percent));
    }));
    if (!cache.keep(key, baked.back())) {
      progress(
          fmt::format("cannot write to {}, so {} will be baked again; set "
                      "YONDER_NAVMESH_CACHE to another folder",
                      cache.folder.string(), name));
    }
  }
  return level_terrain(std::move(scenery), baked);
}

}  // namespace yonder::formats
