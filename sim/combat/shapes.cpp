#include "sim/combat/shapes.h"

#include <algorithm>
#include <cmath>

#include "sim/combat/relations.h"
#include "sim/core/angles.h"

namespace yonder::combat {
namespace {

// Neighbours were sorted into cells before this tick's steps.
constexpr float cell_slack_m = 3;
constexpr float shove_step_m = 0.25F;

// So that one who stands exactly on an edge is inside, however the rounding falls.
constexpr float edge_slack_m = 1e-3F;

bool covers(const SkillDef& skill, Vec3 origin, Vec3 facing, Vec3 point, float edge_m) {
  const SkillShape& shape = skill.shape;
  if (shape.outline == Outline::circle) return within(origin, point, shape.radius_m);
  if (!within(origin, point, skill.range_m)) return false;
  if (skill.sweep) facing = turned(facing, skill.sweep->bearing_degrees);
  const Vec3 offset = point - origin;
  const float ahead_m = glm::dot(offset, facing);
  if (shape.outline == Outline::cone)
    return ahead_m + edge_m >= glm::length(offset) * shape.half_angle_cosine;
  return ahead_m + edge_m >= 0 && within(offset, facing * ahead_m, shape.width_m / 2 + edge_m);
}

}  // namespace

bool lies_in_shape(const Body& user, const SkillDef& skill, Vec3 point) {
  return covers(skill, user.location.position, user.facing, point, edge_slack_m);
}

bool suits(const World& world, Spaces& spaces, const Body& user, const SkillDef& skill,
           const Body& target) {
  if (!target.alive() || target.state == BodyState::evading) return false;
  if (&user == &target) return !skill.hostile();
  return skill.hostile() ? may_harm(world, spaces, user, target) : may_help(world, user, target);
}

std::vector<Body*> caught_by(const Arena& arena, const Body& user, const SkillDef& skill,
                             const Body& aim, Vec3 origin) {
  const World& world = arena.now.world;
  const MapRef map = aim.location.map;
  const float reach_m =
      skill.shape.outline == Outline::circle ? skill.shape.radius_m : skill.range_m;
  std::vector<Body*> caught;
  arena.neighbours.for_each_within(
      world.atlas, arena.bodies, {map, origin}, reach_m + world.atlas.scaled(map, cell_slack_m),
      [&](Body& body) {
        const Vec3 position = body.location.position;
        if (!covers(skill, origin, user.facing, position, world.atlas.scaled(map, edge_slack_m)) ||
            !suits(world, arena.spaces, user, skill, body))
          return;
        if (skill.hostile() && &body != &aim && !is_foe(world, arena.spaces, user, body)) return;
        if (arena.spaces[map].in_sight(origin, position)) caught.push_back(&body);
      });
  std::ranges::sort(caught, {}, [&](const Body* body) {
    return std::pair(glm::distance(origin, body->location.position), body->handle);
  });
  if (std::ssize(caught) > skill.shape.max_targets) caught.resize(skill.shape.max_targets);
  return caught;
}

void shove(const World& world, Spaces& spaces, Body& body, Vec3 way, float distance_m) {
  Vec3& position = body.location.position;
  const auto steps =
      static_cast<int>(std::ceil(distance_m / world.atlas.scaled(body.location.map, shove_step_m)));
  for (int step = 0; step < steps; ++step) {
    const float step_m = distance_m / static_cast<float>(steps);
    const Vec3 from = position;
    position =
        spaces[body.location.map].move(from, from + way * step_m, world.kinds[body.kind].areas);
    if (glm::dot(position - from, way) < step_m / 2) break;
  }
  // A path leads on from where it stood, and from here might cross anything.
  if (body.state == BodyState::moving && !body.motion.path.empty()) body.enter(BodyState::idle);
}

}  // namespace yonder::combat
