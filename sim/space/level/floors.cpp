#include "sim/space/level/floors.h"

#include <algorithm>
#include <array>
#include <cfloat>

#include "sim/core/require.h"
#include "sim/space/detour_limits.h"
#include "sim/space/level/level_baking.h"

namespace yonder {
namespace {

constexpr std::size_t most_polygons_in_a_walk = 512;
constexpr float floor_rounding_m = 0.02F;
// Detour's slide goes round whatever fits in its length, so a long one would not be a slide.
constexpr float longest_slide_m = 0.5F;

class NearestFloor final : public dtPolyQuery {
 public:
  NearestFloor(const Floors& floors, Vec3 point, float within_m)
      : floors_(floors), point_(point), within_m_(within_m) {}

  void process(const dtMeshTile*, dtPoly**, dtPolyRef* polygons, int count) override {
    for (const dtPolyRef polygon : std::span(polygons, count)) {
      const FloorPoint on = floors_.nearest_on(polygon, point_);
      const float metres = glm::distance(on.point, point_);
      if (metres >= least_m || metres_across(on.point, point_) > within_m_ ||
          std::abs(on.point.y - point_.y) > std::max(within_m_, Floors::reach_m))
        continue;
      least_m = metres;
      nearest = on;
    }
  }

  std::optional<FloorPoint> nearest;
  float least_m = INFINITY;

 private:
  const Floors& floors_;
  Vec3 point_;
  float within_m_;
};

}  // namespace

float metres_across(Vec3 one, Vec3 other) {
  return glm::length(Vec3{one.x - other.x, 0, one.z - other.z});
}

Floors::Floors(const LevelMesh& mesh) : mesh_(mesh), closed_(mesh.by_barrier.size()) {
  attach(*mesh.detour);
}

void Floors::attach(const dtNavMesh& detour) {
  const int nodes = std::clamp(mesh_.polygon_count, 64, max_search_nodes);
  require(dtStatusSucceed(query_.init(&detour, nodes)), "there is memory for a search");
}

void Floors::set_closed(const std::vector<bool>& closed) {
  for (std::size_t barrier = 0; barrier < closed_.size(); ++barrier) {
    const bool wanted = barrier < closed.size() && closed[barrier];
    if (wanted == closed_[barrier]) continue;
    closed_[barrier] = wanted;
    if (!own_) {
      own_ = mesh_.copy();
      attach(*own_);
    }
    for (const dtPolyRef polygon : mesh_.by_barrier[barrier])
      own_->setPolyFlags(polygon, baked(polygon).flags | (wanted ? closed_flag : 0));
  }
}

bool Floors::is_closed(std::uint16_t polygon_flags) const {
  const int barrier = polygon_flags >> barrier_shift;
  return barrier > 0 && closed_[barrier - 1];
}

const dtPoly& Floors::baked(dtPolyRef polygon) const {
  const dtMeshTile* patch = nullptr;
  const dtPoly* found = nullptr;
  mesh_.detour->getTileAndPolyByRefUnsafe(polygon, &patch, &found);
  return *found;
}

dtQueryFilter Floors::filter_for(AreaMask areas) const {
  dtQueryFilter filter;
  filter.setExcludeFlags(static_cast<unsigned short>(~areas.bits & area_flags));
  for (int kind = 0; kind < std::ssize(mesh_.costs); ++kind)
    filter.setAreaCost(kind, mesh_.costs.at(kind));
  return filter;
}

FloorPoint Floors::nearest_on(dtPolyRef polygon, Vec3 point) const {
  // Detour crashes on a point so far off that the square of its distance overflows.
  constexpr float farthest_m = 1e6F;
  point = is_finite(point) ? glm::clamp(point, -farthest_m, farthest_m) : Vec3{};
  FloorPoint on{polygon};
  query_.closestPointOnPoly(polygon, &point.x, &on.point.x, nullptr);
  return on;
}

std::optional<FloorPoint> Floors::locate(Vec3 point, float within_m, AreaMask areas) const {
  if (!is_finite(point)) return std::nullopt;
  const dtQueryFilter filter = filter_for(areas);
  const Box& bounds = mesh_.scenery.bounds;
  const Vec3 centre = bounds.nearest_to(point);
  const float widest_m = std::min(within_m, glm::distance(bounds.min, bounds.max));
  NearestFloor search(*this, point, within_m + floor_rounding_m);
  // Ever wider, since nearly every point is on a floor already.
  float radius_m = Space::tolerance_m / 4;
  bool is_last = false;
  while (!is_last && search.least_m > radius_m / 4) {
    is_last = radius_m >= widest_m;
    const Vec3 reach{radius_m, std::max(radius_m, reach_m), radius_m};
    query_.queryPolygons(&centre.x, &reach.x, &filter, &search);
    radius_m *= 4;
  }
  return search.nearest;
}

std::optional<FloorPoint> Floors::locate_body(Vec3 point, AreaMask areas) const {
  return locate(point, Space::tolerance_m + mesh_.size.radius_m + 2 * mesh_.scenery.level.voxel_m,
                areas);
}

FloorWalk Floors::walk(const FloorPoint& from, Vec3 to, AreaMask areas) const {
  // From a corner of its polygon, a ray may seem to meet a wall at once.
  const Vec3 inward = middle_of(*mesh_.detour, from.polygon) - from.point;
  const Vec3 start = from.point + inward * (floor_rounding_m / 2 /
                                            std::max(glm::length(inward), floor_rounding_m));
  const dtQueryFilter filter = filter_for(areas);
  std::array<dtPolyRef, most_polygons_in_a_walk> crossed{};
  float share = 0;
  Vec3 normal{};
  int count = 0;
  query_.raycast(from.polygon, &start.x, &to.x, &filter, &share, &normal.x, crossed.data(), &count,
                 most_polygons_in_a_walk);
  if (count == 0) return {.end = from};
  const FloorPoint end =
      nearest_on(crossed.at(count - 1), share >= 1 ? to : start + (to - start) * share);
  return {metres_across(end.point, to) <= floor_rounding_m,
          end,
          {crossed.begin(), crossed.begin() + count}};
}

Vec3 Floors::slide(const FloorPoint& from, Vec3 to, AreaMask areas) const {
  const FloorWalk straight = walk(from, to, areas);
  // A walk that arrives says so exactly.
  if (straight.is_clear)
    return within(straight.end.point, to, floor_rounding_m / 2) ? to : straight.end.point;

  const FloorPoint start = metres_across(from.point, to) > longest_slide_m ? straight.end : from;
  const float left_m = metres_across(start.point, to);
  const Vec3 aim = start.point + (to - start.point) * std::min(1.0F, longest_slide_m / left_m);
  const dtQueryFilter filter = filter_for(areas);
  std::array<dtPolyRef, 64> crossed{};
  Vec3 end{};
  int count = 0;
  query_.moveAlongSurface(start.polygon, &start.point.x, &aim.x, &filter, &end.x, crossed.data(),
                          &count, static_cast<int>(crossed.size()));
  if (count == 0 || metres_across(start.point, end) > left_m + floor_rounding_m) return start.point;
  return nearest_on(crossed.at(count - 1), end).point;
}

}  // namespace yonder
