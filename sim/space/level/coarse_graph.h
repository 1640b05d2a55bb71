// The graph that long searches go over. A district is a run of joined polygons in one patch that
// are alike in kind and barrier, so whoever may enter one may cross all of it. The graph therefore
// says exactly what can be reached, with a small part of the navmesh's nodes.
#pragma once

#include <DetourNavMesh.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/space/level/level.h"

namespace yonder {

class CoarseGraph {
 public:
  struct District {
    dtPolyRef polygon = 0;  // the most central
    Vec3 middle{};          // of that
    std::uint16_t flags = 0;
    bool is_link = false;
    AreaKind kind = AreaKind::ground;
    std::vector<std::uint32_t> onward;
  };
  struct Route {
    std::vector<const District*> districts;  // to the goal's, or else to that nearest the goal
    bool arrives = false;
    std::int32_t steps = 0;
  };
  // Of a metre in the district: 1 or more, and infinite where the mover may not go.
  using Cost = std::function<float(const District&)>;

  // The mesh must outlive the graph.
  explicit CoarseGraph(const dtNavMesh& mesh);

  Route route(dtPolyRef from, dtPolyRef to, Vec3 goal, const Cost& cost) const;
  std::vector<dtPolyRef> polygons_in(const District& district) const;

 private:
  std::uint32_t district_of(dtPolyRef polygon) const;
  void found_district(const dtMeshTile& patch, dtPolyRef first);

  const dtNavMesh& mesh_;
  std::vector<District> districts_;
  std::vector<std::vector<std::uint32_t>> by_polygon_;  // by patch first
};

Vec3 corner_of(const dtMeshTile& patch, const dtPoly& polygon, int nth);
Vec3 middle_of(const dtNavMesh& mesh, dtPolyRef polygon);

}  // namespace yonder
