// One sector's view of one of a level's navmeshes, with its barriers closed, and the questions that
// need no search: which floor a point is on, and where a straight walk ends.
#pragma once

#include <DetourNavMeshQuery.h>

#include <memory>
#include <optional>
#include <vector>

#include "sim/space/level/level_mesh.h"

namespace yonder {

struct FloorPoint {
  dtPolyRef polygon = 0;
  Vec3 point{};
};

struct FloorWalk {
  bool is_clear = false;  // as seen from above, so it may end on another floor than was meant
  FloorPoint end;
  std::vector<dtPolyRef> polygons;
};

// As seen from above.
float metres_across(Vec3 one, Vec3 other);

class Floors {
 public:
  // A point belongs to a floor that lies up to this far above or below it.
  static constexpr float reach_m = 2;

  explicit Floors(const LevelMesh& mesh);

  void set_closed(const std::vector<bool>& closed);
  bool is_closed(std::uint16_t polygon_flags) const;

  // The nearest of those that are within that distance, as seen from above.
  std::optional<FloorPoint> locate(Vec3 point, float within_m, AreaMask areas) const;
  // For a body, which may have been left a little off this navmesh by a barrier or by its size.
  std::optional<FloorPoint> locate_body(Vec3 point, AreaMask areas) const;
  FloorPoint nearest_on(dtPolyRef polygon, Vec3 point) const;
  FloorWalk walk(const FloorPoint& from, Vec3 to, AreaMask areas) const;
  // As Space::move.
  Vec3 slide(const FloorPoint& from, Vec3 to, AreaMask areas) const;

  const dtPoly& baked(dtPolyRef polygon) const;
  float cost_of(dtPolyRef polygon) const { return mesh_.costs.at(baked(polygon).getArea()); }
  dtQueryFilter filter_for(AreaMask areas) const;
  const LevelMesh& mesh() const { return mesh_; }
  dtNavMeshQuery& query() { return query_; }
  const dtNavMeshQuery& query() const { return query_; }

 private:
  void attach(const dtNavMesh& detour);

  const LevelMesh& mesh_;
  // Detour filters by a polygon's flags alone, so the first barrier to close calls for a copy.
  std::unique_ptr<dtNavMesh> own_;
  std::vector<bool> closed_;
  dtNavMeshQuery query_;
};

}  // namespace yonder
