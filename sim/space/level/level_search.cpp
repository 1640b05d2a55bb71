#include "sim/space/level/level_search.h"

#include <DetourNode.h>

#include <algorithm>
#include <utility>

#include "sim/space/level/corridor.h"
#include "sim/space/level/level_baking.h"

namespace yonder {
namespace {

constexpr float slice_patches = 6;  // its length
constexpr int short_search_steps = 1024;
constexpr int most_steps_in_a_slice = 50'000;

class LevelSearch {
 public:
  LevelSearch(Floors& floors, const FloorPoint& from, AreaMask areas)
      : floors_(floors),
        areas_(areas),
        slice_m_(slice_patches * floors.mesh().scenery.patch_m()),
        start_(from),
        here_(from),
        path_{PathStatus::complete, {from.point}, 1} {}

  Path run(Vec3 to, Slices slices) && {
    std::optional<FloorPoint> goal = floors_.locate(to, Space::tolerance_m, areas_);
    if (!goal) {
      path_.status = PathStatus::partial;
      goal = floors_.locate(to, INFINITY, areas_).value_or(start_);
    }
    const bool is_short = within(here_.point, goal->point, slice_m_);
    if (!is_short || !(go_straight(*goal) || search(*goal, short_search_steps)))
      go_far(*goal, slices);
    if (path_.status == PathStatus::partial) path_.barred = is_only_barred(to);
    return std::move(path_);
  }

 private:
  bool go_straight(const FloorPoint& goal) {
    const FloorWalk walk = floors_.walk(here_, goal.point, areas_);
    if (!walk.is_clear || !within(walk.end.point, goal.point, Space::tolerance_m) ||
        std::ranges::any_of(walk.polygons, [&](dtPolyRef it) { return floors_.cost_of(it) > 1; }))
      return false;
    follow_corridor(floors_, walk.polygons, goal.point, areas_, path_);
    return true;
  }

  // Takes the path to the goal, or as near as there is a way. False, having only added the cost,
  // when those steps were too few to tell.
  bool search(const FloorPoint& goal, int most_steps) {
    std::vector<dtPolyRef> corridor{here_.polygon};
    if (here_.polygon != goal.polygon) {
      dtNavMeshQuery& query = floors_.query();
      const dtQueryFilter filter = floors_.filter_for(areas_);
      query.initSlicedFindPath(here_.polygon, goal.polygon, &here_.point.x, &goal.point.x, &filter);
      int steps = 0;
      const dtStatus status = query.updateSlicedFindPath(most_steps, &steps);
      path_.steps += steps;
      if (!dtStatusSucceed(status)) return false;
      corridor = corridor_toward(goal);
    }
    here_ = goal;
    if (corridor.back() != goal.polygon) {
      here_ = floors_.nearest_on(corridor.back(), goal.point);
      path_.status = PathStatus::partial;
    }
    follow_corridor(floors_, corridor, here_.point, areas_, path_);
    return true;
  }

  // Detour's own end for a partial path goes by the middles of edges, and may be on a link.
  std::vector<dtPolyRef> corridor_toward(const FloorPoint& goal) {
    dtNodePool& nodes = *floors_.query().getNodePool();
    const dtNode* last = nodes.findNode(goal.polygon, 0);
    const bool arrives = last != nullptr;
    float least_m = INFINITY;
    for (int at = 1; !arrives && at <= nodes.getNodeCount(); ++at) {
      const dtNode* node = nodes.getNodeAtIdx(at);
      if (floors_.baked(node->id).getType() == DT_POLYTYPE_OFFMESH_CONNECTION) continue;
      const float metres =
          glm::distance(floors_.nearest_on(node->id, goal.point).point, goal.point);
      if (last && metres >= least_m) continue;
      least_m = metres;
      last = node;
    }
    std::vector<dtPolyRef> corridor;
    for (; last; last = nodes.getNodeAtIdx(last->pidx)) corridor.push_back(last->id);
    std::ranges::reverse(corridor);
    return corridor;
  }

  CoarseGraph::Route route_to(const FloorPoint& goal, bool heeds_barriers) {
    const LevelMesh& mesh = floors_.mesh();
    CoarseGraph::Route route = mesh.coarse.route(
        start_.polygon, goal.polygon, goal.point, [&](const CoarseGraph::District& it) {
          const bool is_open = (it.flags & area_flags & ~areas_.bits) == 0 &&
                               !(heeds_barriers && floors_.is_closed(it.flags));
          return is_open ? mesh.costs.at(static_cast<std::size_t>(it.kind)) : INFINITY;
        });
    path_.steps += route.steps;
    return route;
  }

  FloorPoint nearest_in(const CoarseGraph::District& district, Vec3 point) const {
    const auto gap_m = [&](dtPolyRef it) {
      return glm::distance(floors_.nearest_on(it, point).point, point);
    };
    return floors_.nearest_on(
        std::ranges::min(floors_.mesh().coarse.polygons_in(district), {}, gap_m), point);
  }

  std::vector<FloorPoint> waypoints_to(const FloorPoint& goal) {
    const CoarseGraph::Route route = route_to(goal, true);
    std::vector<FloorPoint> waypoints;
    float since_m = 0;
    for (std::size_t at = 1; at + 2 < route.districts.size(); ++at) {
      const CoarseGraph::District& district = *route.districts[at];
      since_m += glm::distance(route.districts[at - 1]->middle, district.middle);
      if (since_m < slice_m_ || district.is_link) continue;
      since_m = 0;
      waypoints.push_back(floors_.nearest_on(district.polygon, district.middle));
    }
    if (!route.arrives) path_.status = PathStatus::partial;
    waypoints.push_back(route.arrives ? goal : nearest_in(*route.districts.back(), goal.point));
    return waypoints;
  }

  void go_far(const FloorPoint& goal, Slices slices) {
    bool is_first = true;
    for (const FloorPoint& waypoint : waypoints_to(goal)) {
      if (!std::exchange(is_first, false) && slices == Slices::first) {
        path_.points.push_back(waypoint.point);
        ++path_.rough;
      } else if (!search(waypoint, most_steps_in_a_slice)) {
        path_.status = PathStatus::partial;
        return;
      }
    }
  }

  bool is_only_barred(Vec3 to) {
    if (floors_.mesh().by_barrier.empty()) return false;
    const std::optional<FloorPoint> goal =
        floors_.locate(to, Space::tolerance_m, areas_.with(AreaKind::blocked));
    return goal && route_to(*goal, false).arrives;
  }

  Floors& floors_;
  AreaMask areas_;
  float slice_m_;
  FloorPoint start_;
  FloorPoint here_;  // where the path has got to
  Path path_;
};

}  // namespace

Path search_level(Floors& floors, const FloorPoint& from, Vec3 to, AreaMask areas, Slices slices) {
  return LevelSearch(floors, from, areas).run(to, slices);
}

}  // namespace yonder
