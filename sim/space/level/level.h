// A map of 3D geometry, as its designer gave it. It becomes a Terrain in three steps: a Scenery
// indexes it, `bake_level_patch` makes each square of each size's navmesh, and `level_terrain`
// joins those. The steps are apart so that a caller can share out the second, and keep its results.
#pragma once

#include <array>
#include <vector>

#include "sim/space/space.h"

namespace yonder {

struct AgentSize {
  float radius_m = 0.4F;
  float height_m = 1.8F;

  // In the whole centimetres that a mask has.
  AreaMask given_to(AreaMask areas) const;
  bool holds(AreaMask mover) const;
};

struct Triangle {
  std::array<Vec3, 3> corners{};  // anticlockwise, seen from outside
  AreaKind kind = AreaKind::ground;
};

struct AreaBox {
  Box box;
  AreaKind kind = AreaKind::ground;
};

// A straight way between two floors that the navmesh does not join, such as a ladder or a drop.
struct LevelLink {
  Vec3 from{};
  Vec3 to{};
  bool both_ways = true;
  float max_radius_m = INFINITY;
};

struct LevelBarrier {
  Box box;
  bool see_through = false;
};

// What a metre counts for in a search, by AreaKind.
using AreaCosts = std::array<float, 6>;

constexpr std::size_t max_level_barriers = 1000;

struct Level {
  std::vector<Triangle> triangles;
  std::vector<AreaBox> areas;  // the later of two wins
  std::vector<LevelLink> links;
  std::vector<LevelBarrier> barriers;
  std::vector<AgentSize> sizes{AgentSize{}};  // each holds those before it
  float voxel_m = 0.2F;
  float step_m = 0.5F;
  float slope_degrees = 45;
  float eye_m = 1.5F;
  AreaCosts costs{1, 1.5F, 4, 1.5F, 1, 1};
};

}  // namespace yonder
