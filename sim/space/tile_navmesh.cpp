#include "sim/space/tile_navmesh.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <stdexcept>
#include <vector>

#include "sim/space/detour_limits.h"

namespace yonder {
namespace {

// Detour calls a patch a tile, and Recast calls a voxel a cell; here both words are taken.
constexpr int voxels_per_tile = 4;
static_assert(navmesh_margin * voxels_per_tile == 1);
// Detour measures a route between the middles of edges, so large polygons mislead it.
constexpr int tiles_per_patch = 8;
constexpr int patch_voxels = tiles_per_patch * voxels_per_tile;
constexpr int border_voxels = 1;  // shows Recast what lies beyond a patch's edge
constexpr int headroom_voxels = 3;

template <auto Free>
struct Freed {
  void operator()(auto* pointer) const { Free(pointer); }
};

struct Patch {
  std::unique_ptr<unsigned char, Freed<dtFree>> bytes;
  int size = 0;
  int polygons = 0;
};

void expect(bool succeeded, const char* step) {
  if (!succeeded) throw std::runtime_error(fmt::format("the navmesh failed while {}", step));
}

// The kinds of area that the voxel lies in or touches.
AreaMask kinds_around(const TileGrid& grid, int x, int z) {
  const auto tile_of = [](int voxel) { return (voxel + voxels_per_tile) / voxels_per_tile - 1; };
  AreaMask kinds;
  for (const int row : {tile_of(z - 1), tile_of(z + 1)})
    for (const int column : {tile_of(x - 1), tile_of(x + 1)})
      kinds = kinds.with(grid.at({column, row}));
  return kinds;
}

// False when there is nowhere to stand.
bool lay_ground(rcContext& context, const TileGrid& grid, int patch_x, int patch_z,
                rcHeightfield& field) {
  constexpr int side = patch_voxels + 2 * border_voxels;
  const int left = patch_x * patch_voxels - border_voxels;
  const int top = patch_z * patch_voxels - border_voxels;
  const Vec3 low = Vec3(left, 0, top) * navmesh_margin;
  const Vec3 high = low + Vec3(side, headroom_voxels, side) * navmesh_margin;
  expect(rcCreateHeightfield(&context, field, side, side, &low.x, &high.x, navmesh_margin,
                             navmesh_margin),
         "making room");
  bool any = false;
  for (int z = 0; z < side; ++z) {
    for (int x = 0; x < side; ++x) {
      const AreaMask kinds = kinds_around(grid, left + x, top + z);
      if (kinds.allows(AreaKind::blocked) || kinds.allows(AreaKind::low)) continue;
      expect(rcAddSpan(&context, field, x, z, 0, 0, static_cast<unsigned char>(kinds.bits), 0),
             "laying ground");
      any = true;
    }
  }
  return any;
}

Patch pack(const rcPolyMesh& mesh, int patch_x, int patch_z) {
  const std::vector<unsigned short> flags(mesh.areas, mesh.areas + mesh.npolys);
  dtNavMeshCreateParams params{.verts = mesh.verts,
                               .vertCount = mesh.nverts,
                               .polys = mesh.polys,
                               .polyFlags = flags.data(),
                               .polyAreas = mesh.areas,
                               .polyCount = mesh.npolys,
                               .nvp = mesh.nvp,
                               .tileX = patch_x,
                               .tileY = patch_z,
                               .walkableClimb = 1,
                               .cs = mesh.cs,
                               .ch = mesh.ch};
  rcVcopy(params.bmin, mesh.bmin);
  rcVcopy(params.bmax, mesh.bmax);
  Patch patch{.polygons = mesh.npolys};
  unsigned char* bytes = nullptr;
  expect(dtCreateNavMeshData(&params, &bytes, &patch.size), "packing polygons");
  patch.bytes.reset(bytes);
  return patch;
}

Patch bake_patch(const TileGrid& grid, int patch_x, int patch_z) {
  rcContext context(false);
  const std::unique_ptr<rcHeightfield, Freed<rcFreeHeightField>> field(rcAllocHeightfield());
  if (!lay_ground(context, grid, patch_x, patch_z, *field)) return {};

  const std::unique_ptr<rcCompactHeightfield, Freed<rcFreeCompactHeightfield>> compact(
      rcAllocCompactHeightfield());
  const std::unique_ptr<rcContourSet, Freed<rcFreeContourSet>> contours(rcAllocContourSet());
  const std::unique_ptr<rcPolyMesh, Freed<rcFreePolyMesh>> mesh(rcAllocPolyMesh());
  expect(rcBuildCompactHeightfield(&context, headroom_voxels, 1, *field, *compact), "compacting");
  // Monotone regions meet along straight lines, and contours that may not stray keep every corner,
  // so the polygons cover the voxels exactly.
  expect(rcBuildRegionsMonotone(&context, *compact, border_voxels, 0, 0), "finding regions");
  expect(rcBuildContours(&context, *compact, 0.1F, 0, *contours, 0), "tracing contours");
  if (contours->nconts == 0) return {};
  expect(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *mesh), "making polygons");
  return mesh->npolys == 0 ? Patch{} : pack(*mesh, patch_x, patch_z);
}

}  // namespace

std::shared_ptr<const dtNavMesh> bake_navmesh(const TileGrid& grid) {
  if (grid.columns > max_grid_side || grid.rows > max_grid_side) {
    throw std::runtime_error(fmt::format("it has {} by {} tiles, and a side may have {} at most",
                                         grid.columns, grid.rows, max_grid_side));
  }
  dtNavMeshParams params{
      .tileWidth = tiles_per_patch, .tileHeight = tiles_per_patch, .maxTiles = 1, .maxPolys = 1};
  std::vector<Patch> patches;
  for (int z = 0; z * tiles_per_patch < grid.rows; ++z) {
    for (int x = 0; x * tiles_per_patch < grid.columns; ++x) {
      if (Patch patch = bake_patch(grid, x, z); patch.bytes) {
        params.maxPolys = std::max(params.maxPolys, patch.polygons);
        patches.push_back(std::move(patch));
        params.maxTiles = static_cast<int>(patches.size());
      }
      if (!can_be_numbered(params.maxTiles, params.maxPolys))
        throw std::runtime_error("it is too large for ground so intricate; split it in two");
    }
  }
  auto mesh = std::make_shared<dtNavMesh>();
  expect(dtStatusSucceed(mesh->init(&params)), "making room");
  for (Patch& patch : patches) {
    expect(dtStatusSucceed(
               mesh->addTile(patch.bytes.release(), patch.size, DT_TILE_FREE_DATA, 0, nullptr)),
           "joining patches");
  }
  return mesh;
}

std::vector<NavmeshPolygon> polygons_of(const dtNavMesh& mesh, float tile_m) {
  std::vector<NavmeshPolygon> polygons;
  for (int index = 0; index < mesh.getMaxTiles(); ++index) {
    const dtMeshTile& patch = *mesh.getTile(index);
    if (!patch.header) continue;
    for (const dtPoly& baked : std::span(patch.polys, patch.header->polyCount)) {
      NavmeshPolygon& polygon = polygons.emplace_back();
      polygon.areas = {baked.flags};
      for (const std::size_t corner : std::span(baked.verts).first(baked.vertCount))
        polygon.corners.push_back(Vec3(patch.verts[3 * corner], 0, patch.verts[3 * corner + 2]) *
                                  tile_m);
    }
  }
  return polygons;
}

}  // namespace yonder
