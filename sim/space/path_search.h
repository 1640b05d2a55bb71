// Detour's search over a navmesh whose flags are as tile_navmesh.h describes, with the scratch
// memory that it needs. Points are in the mesh's own units.
#pragma once

#include <DetourNavMeshQuery.h>

#include <vector>

#include "sim/space/space.h"

namespace yonder {

class PathSearch {
 public:
  // The mesh must outlive the search.
  explicit PathSearch(const dtNavMesh& mesh);

  // Both ends lie on polygons that `areas` allows.
  Path find(Vec3 from, Vec3 to, AreaMask areas);

 private:
  dtPolyRef polygon_at(Vec3 point, const dtQueryFilter& filter) const;
  dtPolyRef visited_polygon_nearest(Vec3 point) const;

  dtNavMeshQuery query_;
  std::vector<dtPolyRef> corridor_;
};

}  // namespace yonder
