#include "tools/bench/crowd_baseline.h"

#include "sim/core/require.h"
#include "sim/space/tile_navmesh.h"

namespace yonder::bench {

DetourUsher::DetourUsher(const World& world, int walkers)
    : mesh_(bake_navmesh(world.atlas.maps[MapRef{0}].terrain->survey().tiles.value())),
      crowd_(dtAllocCrowd(), dtFreeCrowd) {
  // It only reads the mesh.
  const bool is_ready = crowd_->init(walkers, walker_radius_m, const_cast<dtNavMesh*>(mesh_.get()));
  require(is_ready, "there is memory for a crowd");
  dtObstacleAvoidanceParams quality = *crowd_->getObstacleAvoidanceParams(0);
  quality.velBias = 0.5F;
  quality.adaptiveDivs = 7;
  quality.adaptiveRings = 3;
  quality.adaptiveDepth = 3;
  crowd_->setObstacleAvoidanceParams(0, &quality);
}

void DetourUsher::add(Vec3 start) {
  const dtCrowdAgentParams walker{.radius = walker_radius_m,
                                  .height = 2,
                                  .maxAcceleration = 8,
                                  .maxSpeed = walker_m_per_s,
                                  .collisionQueryRange = neighbours_within_m,
                                  .pathOptimizationRange = 30 * walker_radius_m,
                                  .updateFlags = DT_CROWD_ANTICIPATE_TURNS |
                                                 DT_CROWD_OBSTACLE_AVOIDANCE |
                                                 DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO};
  const int index = crowd_->addAgent(&start.x, &walker);
  require(index >= 0, "the crowd has room for every walker");
}

void DetourUsher::send(int walker, Vec3 goal) {
  dtPolyRef polygon = 0;
  Vec3 nearest{};
  crowd_->getNavMeshQuery()->findNearestPoly(&goal.x, crowd_->getQueryExtents(),
                                             crowd_->getFilter(0), &polygon, &nearest.x);
  const bool is_sent = crowd_->requestMoveTarget(walker, polygon, &nearest.x);
  require(is_sent, "every goal is on the navmesh");
}

void DetourUsher::tick() {
  crowd_->update(tick_seconds, nullptr);
}

Vec3 DetourUsher::position_of(int walker) const {
  const dtCrowdAgent& agent = *crowd_->getAgent(walker);
  return {agent.npos[0], 0, agent.npos[2]};
}

}  // namespace yonder::bench
