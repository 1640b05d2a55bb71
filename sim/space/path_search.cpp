#include "sim/space/path_search.h"

#include <DetourNode.h>

#include <algorithm>
#include <limits>

#include "sim/core/require.h"
#include "sim/space/detour_limits.h"

namespace yonder {
namespace {

// A polygon takes a node for each side of its patch from which it is entered, and one from within.
int nodes_for(const dtNavMesh& mesh) {
  int polygons = 1;
  for (int at = 0; at < mesh.getMaxTiles(); ++at)
    if (const dtMeshHeader* header = mesh.getTile(at)->header) polygons += header->polyCount;
  return std::min(polygons * DT_MAX_STATES_PER_NODE, max_search_nodes);
}

}  // namespace

PathSearch::PathSearch(const dtNavMesh& mesh) : corridor_(nodes_for(mesh)) {
  require(dtStatusSucceed(query_.init(&mesh, static_cast<int>(corridor_.size()))),
          "there is memory for a search");
}

dtPolyRef PathSearch::polygon_at(Vec3 point, const dtQueryFilter& filter) const {
  const Vec3 reach(0.05F, 1, 0.05F);
  dtPolyRef polygon = 0;
  Vec3 nearest{};
  query_.findNearestPoly(&point.x, &reach.x, &filter, &polygon, &nearest.x);
  return polygon;
}

// Detour's own choice for a partial path goes by the middles of edges, and can be well off.
dtPolyRef PathSearch::visited_polygon_nearest(Vec3 point) const {
  const dtNodePool& nodes = *query_.getNodePool();
  dtPolyRef nearest = 0;
  float least = std::numeric_limits<float>::infinity();
  for (int at = 1; at <= nodes.getNodeCount(); ++at) {
    const dtPolyRef polygon = nodes.getNodeAtIdx(at)->id;
    Vec3 closest{};
    query_.closestPointOnPolyBoundary(polygon, &point.x, &closest.x);
    if (const float distance = glm::distance(point, closest); distance < least) {
      least = distance;
      nearest = polygon;
    }
  }
  return nearest;
}

Path PathSearch::find(Vec3 from, Vec3 to, AreaMask areas) {
  dtQueryFilter filter;
  filter.setExcludeFlags(static_cast<unsigned short>(~areas.bits));
  const dtPolyRef first = polygon_at(from, filter);
  const dtPolyRef last = polygon_at(to, filter);
  const auto room = static_cast<int>(corridor_.size());
  int length = 0;
  query_.findPath(first, last, &from.x, &to.x, &filter, corridor_.data(), &length, room);
  if (length == 0) return {.steps = 1};

  Path path{.status = PathStatus::complete,
            .steps = first == last ? 1 : query_.getNodePool()->getNodeCount()};
  if (corridor_[length - 1] != last) {
    path.status = PathStatus::partial;
    int nearer_length = 0;
    query_.getPathFromDijkstraSearch(visited_polygon_nearest(to), corridor_.data(), &nearer_length,
                                     room);
    if (nearer_length > 0) length = nearer_length;
  }
  int corners = 0;
  path.points.resize(length + 2);
  query_.findStraightPath(&from.x, &to.x, corridor_.data(), length, &path.points.front().x, nullptr,
                          nullptr, &corners, length + 2);
  path.points.resize(corners);
  return path;
}

}  // namespace yonder
