#include "sim/space/level/level_baking.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <span>
#include <stdexcept>

#include "sim/core/angles.h"

namespace yonder {
namespace {

// Recast has 63 ids for areas. One stands for a kind, and for one of the patch's barriers or none.
// Where two surfaces coincide, the higher id wins.
constexpr std::array floor_kinds{AreaKind::ground, AreaKind::road, AreaKind::safe, AreaKind::water};
constexpr int ids_per_barrier = floor_kinds.size();
constexpr std::size_t most_barriers_in_a_patch = 14;
constexpr unsigned char no_floor_id = 62;

// Under one voxel, the least that a body keeps from a wall, so that no edge strays into one.
constexpr float edge_error_voxels = 0.95F;
constexpr float least_island_m2 = 1;
constexpr int merged_region_voxels = 400;
constexpr float height_sample_voxels = 4;
constexpr float height_error_voxels = 2;
constexpr float link_reach_m = 0.75F;  // beyond the body's radius

unsigned char area_id_of(AreaKind kind) {
  const auto* found = std::ranges::find(floor_kinds, kind);
  return found == floor_kinds.end() ? no_floor_id
                                    : static_cast<unsigned char>(1 + (found - floor_kinds.begin()));
}

template <class T>
using RecastOwned = std::unique_ptr<T, void (*)(T*)>;

// In the arrays that Detour takes.
struct PackedLinks {
  std::vector<float> ends;
  std::vector<float> reaches_m;
  std::vector<unsigned short> flags;
  std::vector<unsigned char> areas;
  std::vector<unsigned char> directions;
  std::vector<unsigned> numbers;
};

class PatchBaker {
 public:
  PatchBaker(const Scenery& scenery, const AgentSize& size, std::int32_t patch)
      : scenery_(scenery),
        level_(scenery.level),
        size_(size),
        column_(patch % scenery.columns),
        row_(patch / scenery.columns),
        radius_(voxels_in(size.radius_m, level_.voxel_m)),
        height_(std::max(3, voxels_in(size.height_m, scenery.voxel_height_m))),
        step_(voxels_in(level_.step_m, scenery.voxel_height_m)),
        border_(radius_ + 3),
        side_(scenery.patch_voxels + 2 * border_) {
    const Vec3 corner = scenery.bounds.min + Vec3(column_, 0, row_) * scenery.patch_m();
    const float border_m = static_cast<float>(border_) * level_.voxel_m;
    // Recast rounds a floor up to a voxel's top, which this puts a hair above round heights.
    box_.min = corner - Vec3{border_m, 0.99F * scenery.voxel_height_m, border_m};
    box_.max = corner + (scenery.patch_m() + border_m);
    box_.max.y = scenery.bounds.max.y;
  }

  std::string bake() {
    if (!lay_floors()) return {};
    mark_areas();
    check(rcErodeWalkableArea(&context_, radius_, *floors_), "keeping off walls");
    mark_barriers();
    return make_polygons() ? pack() : std::string();
  }

 private:
  static int voxels_in(float metres, float voxel_m) {
    return static_cast<int>(std::ceil(metres / voxel_m - 0.001F));
  }

  std::string where() const {
    return fmt::format("around x {:.0f}, z {:.0f}", box_.centre().x, box_.centre().z);
  }

  void check(bool succeeded, const char* step) const {
    if (!succeeded)
      throw std::runtime_error(fmt::format("the navmesh failed while {} {}", step, where()));
  }

  bool lay_floors() {
    const std::vector<const Triangle*> triangles = scenery_.triangles.near(box_);
    if (triangles.empty()) return false;
    const RecastOwned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    check(rcCreateHeightfield(&context_, *solid, side_, side_, &box_.min.x, &box_.max.x,
                              level_.voxel_m, scenery_.voxel_height_m),
          "making room");
    const float least_rise = cosine_of(level_.slope_degrees) - 0.0001F;
    for (const Triangle* triangle : triangles) {
      const auto& [a, b, c] = triangle->corners;
      const Vec3 normal = glm::cross(b - a, c - a);
      const bool is_floor = normal.y > least_rise * glm::length(normal);
      check(
          rcRasterizeTriangle(&context_, &a.x, &b.x, &c.x,
                              is_floor ? area_id_of(triangle->kind) : RC_NULL_AREA, *solid, step_),
          "making voxels");
    }
    rcFilterLowHangingWalkableObstacles(&context_, step_, *solid);
    rcFilterLedgeSpans(&context_, height_, step_, *solid);
    rcFilterWalkableLowHeightSpans(&context_, height_, *solid);
    check(rcBuildCompactHeightfield(&context_, height_, step_, *solid, *floors_), "compacting");
    return floors_->spanCount > 0;
  }

  std::span<unsigned char> area_ids() const {
    return {floors_->areas, static_cast<std::size_t>(floors_->spanCount)};
  }

  void mark_areas() {
    std::ranges::replace(area_ids(), no_floor_id, RC_NULL_AREA);
    for (const AreaBox& area : level_.areas)
      rcMarkBoxArea(&context_, &area.box.min.x, &area.box.max.x, area_id_of(area.kind), *floors_);
    std::ranges::replace(area_ids(), no_floor_id, RC_NULL_AREA);
  }

  // The floor under a barrier keeps its kind.
  void mark_barriers() {
    for (std::size_t number = 0; number < level_.barriers.size(); ++number) {
      const Box zone = scenery_.zone_of(level_.barriers[number], size_);
      if (!boxes_overlap(zone, box_)) continue;
      barriers_.push_back(number);
      if (barriers_.size() > most_barriers_in_a_patch) {
        throw std::runtime_error(fmt::format("there are more than {} barriers in the {:g} m {}",
                                             most_barriers_in_a_patch, scenery_.patch_m(),
                                             where()));
      }
      const std::span<unsigned char> ids = area_ids();
      const std::vector<unsigned char> before(ids.begin(), ids.end());
      rcMarkBoxArea(&context_, &zone.min.x, &zone.max.x, no_floor_id, *floors_);
      for (std::size_t at = 0; at < ids.size(); ++at) {
        if (ids[at] != no_floor_id) continue;
        ids[at] = static_cast<unsigned char>(1 + (before[at] - 1) % ids_per_barrier +
                                             barriers_.size() * ids_per_barrier);
      }
    }
  }

  bool make_polygons() {
    const int least_island = voxels_in(least_island_m2, level_.voxel_m * level_.voxel_m);
    check(rcBuildDistanceField(&context_, *floors_) &&
              rcBuildRegions(&context_, *floors_, border_, least_island, merged_region_voxels),
          "finding regions");
    const RecastOwned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    check(rcBuildContours(&context_, *floors_, edge_error_voxels, 0, *contours), "tracing edges");
    if (contours->nconts == 0) return false;
    check(rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *mesh_), "making polygons");
    if (mesh_->npolys == 0) return false;
    check(rcBuildPolyMeshDetail(&context_, *mesh_, *floors_, height_sample_voxels * level_.voxel_m,
                                height_error_voxels * scenery_.voxel_height_m, *heights_),
          "measuring heights");
    // Recast lifts these a voxel above the polygons' own corners.
    for (int vertex = 0; vertex < heights_->nverts; ++vertex)
      heights_->verts[3 * vertex + 1] -= scenery_.voxel_height_m;
    return true;
  }

  static unsigned short flags_of(AreaKind kind, std::size_t barrier_from_one) {
    return static_cast<unsigned short>(AreaMask{}.with(kind).bits | barrier_from_one
                                                                        << barrier_shift);
  }

  PackedLinks pack_links() const {
    PackedLinks packed;
    for (unsigned number = 0; number < level_.links.size(); ++number) {
      const LevelLink& link = level_.links[number];
      if (!box_.covers(link.from) || size_.radius_m > link.max_radius_m) continue;
      const auto barrier = std::ranges::find_if(level_.barriers, [&](const LevelBarrier& it) {
        return line_meets(it.box, link.from, link.to);
      });
      const bool is_free = barrier == level_.barriers.end();
      packed.ends.insert(packed.ends.end(),
                         {link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z});
      packed.reaches_m.push_back(size_.radius_m + link_reach_m);
      packed.flags.push_back(
          flags_of(AreaKind::ground, is_free ? 0 : barrier - level_.barriers.begin() + 1));
      packed.areas.push_back(static_cast<unsigned char>(AreaKind::ground));
      packed.directions.push_back(link.both_ways ? DT_OFFMESH_CON_BIDIR : 0);
      packed.numbers.push_back(number);
    }
    return packed;
  }

  std::string pack() const {
    std::vector<unsigned short> flags;
    std::vector<unsigned char> areas;
    for (const int id : std::span(mesh_->areas, mesh_->npolys)) {
      const AreaKind kind = floor_kinds.at((id - 1) % ids_per_barrier);
      const int slot = (id - 1) / ids_per_barrier;
      flags.push_back(flags_of(kind, slot == 0 ? 0 : barriers_.at(slot - 1) + 1));
      areas.push_back(static_cast<unsigned char>(kind));
    }
    const PackedLinks links = pack_links();
    dtNavMeshCreateParams params{.verts = mesh_->verts,
                                 .vertCount = mesh_->nverts,
                                 .polys = mesh_->polys,
                                 .polyFlags = flags.data(),
                                 .polyAreas = areas.data(),
                                 .polyCount = mesh_->npolys,
                                 .nvp = mesh_->nvp,
                                 .detailMeshes = heights_->meshes,
                                 .detailVerts = heights_->verts,
                                 .detailVertsCount = heights_->nverts,
                                 .detailTris = heights_->tris,
                                 .detailTriCount = heights_->ntris,
                                 .offMeshConVerts = links.ends.data(),
                                 .offMeshConRad = links.reaches_m.data(),
                                 .offMeshConFlags = links.flags.data(),
                                 .offMeshConAreas = links.areas.data(),
                                 .offMeshConDir = links.directions.data(),
                                 .offMeshConUserID = links.numbers.data(),
                                 .offMeshConCount = static_cast<int>(links.numbers.size()),
                                 .tileX = column_,
                                 .tileY = row_,
                                 .walkableHeight = size_.height_m,
                                 .walkableRadius = size_.radius_m,
                                 .walkableClimb = level_.step_m,
                                 .cs = mesh_->cs,
                                 .ch = mesh_->ch,
                                 .buildBvTree = true};
    rcVcopy(params.bmin, mesh_->bmin);
    rcVcopy(params.bmax, mesh_->bmax);
    unsigned char* bytes = nullptr;
    int size = 0;
    check(dtCreateNavMeshData(&params, &bytes, &size), "packing polygons");
    const RecastOwned<void> owned(bytes, dtFree);
    return {bytes, bytes + size};
  }

  const Scenery& scenery_;
  const Level& level_;
  AgentSize size_;
  int column_;
  int row_;
  int radius_;  // in voxels, as are the next four
  int height_;
  int step_;
  int border_;
  int side_;
  Box box_;  // with the border
  std::vector<std::size_t> barriers_;
  rcContext context_{false};
  RecastOwned<rcCompactHeightfield> floors_{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
  RecastOwned<rcPolyMesh> mesh_{rcAllocPolyMesh(), rcFreePolyMesh};
  RecastOwned<rcPolyMeshDetail> heights_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
};

}  // namespace

std::string bake_level_patch(const Scenery& scenery, const AgentSize& size, std::int32_t patch) {
  return PatchBaker(scenery, size, patch).bake();
}

}  // namespace yonder
