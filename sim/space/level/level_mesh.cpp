#include "sim/space/level/level_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "sim/core/require.h"
#include "sim/space/detour_limits.h"
#include "sim/space/level/level_baking.h"

namespace yonder {
namespace {

std::unique_ptr<dtNavMesh> join_patches(const dtNavMeshParams& params,
                                        std::span<const std::string_view> patches) {
  auto mesh = std::make_unique<dtNavMesh>();
  require(dtStatusSucceed(mesh->init(&params)), "there is memory for a navmesh");
  for (const std::string_view patch : patches) {
    auto* bytes = static_cast<unsigned char*>(dtAlloc(patch.size(), DT_ALLOC_PERM));
    require(bytes != nullptr, "there is memory for a patch");
    std::ranges::copy(patch, bytes);
    require(dtStatusSucceed(mesh->addTile(bytes, static_cast<int>(patch.size()), DT_TILE_FREE_DATA,
                                          0, nullptr)),
            "a patch is as it was baked");
  }
  return mesh;
}

std::unique_ptr<dtNavMesh> join_baked(const Scenery& scenery, const AgentSize& size,
                                      std::span<const std::string> baked) {
  const Vec3 origin = scenery.bounds.min;
  dtNavMeshParams params{.orig = {origin.x, origin.y, origin.z},
                         .tileWidth = scenery.patch_m(),
                         .tileHeight = scenery.patch_m()};
  std::vector<std::string_view> patches;
  for (const std::string& patch : baked) {
    if (patch.empty()) continue;
    dtMeshHeader header{};
    std::memcpy(&header, patch.data(), sizeof header);
    params.maxPolys = std::max(params.maxPolys, header.polyCount);
    ++params.maxTiles;
    patches.emplace_back(patch);
  }
  if (patches.empty()) {
    throw std::runtime_error(
        fmt::format("it has no floor for a body of radius {:g} m and height {:g} m; see that it is "
                    "in metres with y up, and that its floors' faces point up",
                    size.radius_m, size.height_m));
  }
  if (!can_be_numbered(params.maxTiles, params.maxPolys)) {
    throw std::runtime_error(
        fmt::format("{} patches of up to {} polygons are too many to number; raise 'voxel', or "
                    "split it in two",
                    params.maxTiles, params.maxPolys));
  }
  return join_patches(params, patches);
}

}  // namespace

LevelMesh::LevelMesh(const Scenery& given, const AgentSize& for_size,
                     std::span<const std::string> patches)
    : scenery(given),
      size(for_size),
      detour(join_baked(given, for_size, patches)),
      coarse(*detour),
      costs(given.level.costs),
      by_barrier(given.level.barriers.size()) {
  float least_cost = INFINITY;
  for (int index = 0; index < detour->getMaxTiles(); ++index) {
    const dtMeshTile& patch = *detour->getTile(index);
    polygon_count += patch.header->polyCount;
    for (int nth = 0; nth < patch.header->polyCount; ++nth) {
      least_cost = std::min(least_cost, costs.at(patch.polys[nth].getArea()));
      if (const int barrier = patch.polys[nth].flags >> barrier_shift; barrier > 0)
        by_barrier.at(barrier - 1).push_back(detour->getPolyRefBase(&patch) | nth);
    }
    note_links(patch);
  }
  for (float& cost : costs) cost /= least_cost;
}

void LevelMesh::note_links(const dtMeshTile& patch) {
  for (const dtOffMeshConnection& link :
       std::span(patch.offMeshCons, patch.header->offMeshConCount)) {
    const dtPoly& polygon = patch.polys[link.poly];
    if (polygon.firstLink == DT_NULL_LINK || patch.links[polygon.firstLink].next == DT_NULL_LINK)
      continue;
    const NavmeshLink joined{corner_of(patch, polygon, 0), corner_of(patch, polygon, 1),
                             (link.flags & DT_OFFMESH_CON_BIDIR) != 0, link.userId};
    links_by_end.emplace(joined.from.x, links.size());
    links_by_end.emplace(joined.to.x, links.size());
    links.push_back(joined);
  }
}

std::unique_ptr<dtNavMesh> LevelMesh::copy() const {
  std::vector<std::string_view> patches;
  for (int index = 0; index < detour->getMaxTiles(); ++index) {
    const dtMeshTile& patch = *detour->getTile(index);
    patches.emplace_back(reinterpret_cast<const char*>(patch.data), patch.dataSize);
  }
  return join_patches(*detour->getParams(), patches);
}

std::vector<NavmeshPolygon> LevelMesh::polygons() const {
  std::vector<NavmeshPolygon> all;
  for (int index = 0; index < detour->getMaxTiles(); ++index) {
    const dtMeshTile& patch = *detour->getTile(index);
    for (const dtPoly& baked : std::span(patch.polys, patch.header->offMeshBase)) {
      NavmeshPolygon& polygon = all.emplace_back();
      polygon.areas = {static_cast<std::uint16_t>(baked.flags & area_flags)};
      polygon.is_road = static_cast<AreaKind>(baked.getArea()) == AreaKind::road;
      for (int nth = 0; nth < baked.vertCount; ++nth)
        polygon.corners.push_back(corner_of(patch, baked, nth));
    }
  }
  return all;
}

}  // namespace yonder
