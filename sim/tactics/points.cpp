#include "sim/tactics/points.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/angles.h"
#include "sim/state/leash.h"
#include "sim/tactics/anchors.h"

namespace yonder::tactics {
namespace {

constexpr float cover_within_m = 2.5F;
// How far from its point a body may be, and still have its reservation found.
constexpr float reserver_within_m = 30;

Vec3 level_way(Vec3 from, Vec3 to) {
  const Vec3 way{to.x - from.x, 0, to.z - from.z};
  return glm::dot(way, way) > 1e-6F ? glm::normalize(way) : Vec3{0, 0, 1};
}

// Each begins on the side that faces the asker, so that one point lies straight in.
void lay_rings(const Mind& mind, const PointQueryDef& query, Vec3 centre,
               std::vector<Prospect>& points) {
  const Vec3 first = level_way(centre, mind.self.location.position);
  for (std::int32_t nth = 0; nth < query.per_ring; ++nth) {
    const Vec3 way = turned(first, 360.0 * nth / query.per_ring);
    for (const float radius_m : query.radii_m) points.push_back({.point = centre + way * radius_m});
  }
}

void for_grid(const PointQueryDef& query, auto&& visit) {
  const float radius_m = query.radii_m.front();
  const auto reach = static_cast<std::int32_t>(radius_m / query.spacing_m);
  for (std::int32_t row = -reach; row <= reach; ++row) {
    for (std::int32_t column = -reach; column <= reach; ++column) {
      const Vec3 offset = Vec3(column, 0, row) * query.spacing_m;
      if (within(offset, {}, radius_m)) visit(offset);
    }
  }
}

void lay_path(const Judge& mind, const PointQueryDef& query, Vec3 goal,
              std::vector<Prospect>& points) {
  const Path path = mind.space().find_path(mind.self.location.position, goal, mind.kind().areas);
  mind.steps += path.steps;
  const float length_m = path.length_m();
  for (std::int32_t nth = 0; nth < max_query_points && !path.points.empty(); ++nth) {
    const float at_m = static_cast<float>(nth) * query.spacing_m;
    points.push_back({.point = path.point_at(at_m)});
    if (at_m >= length_m) break;
  }
}

std::vector<Prospect> lay_out(const Judge& mind, const PointQueryDef& query, Vec3 centre) {
  std::vector<Prospect> points;
  if (query.pattern == Pattern::ring)
    lay_rings(mind, query, centre, points);
  else if (query.pattern == Pattern::path)
    lay_path(mind, query, centre, points);
  else
    for_grid(query, [&](Vec3 offset) { points.push_back({.point = centre + offset}); });
  return points;
}

// Whatever hides the point must stand close before it, or a step by the threat would undo that.
bool gives_cover(const Judge& mind, Vec3 point, Vec3 threat) {
  const float near_m = std::min(mind.now.world.atlas.scaled(mind.self.location.map, cover_within_m),
                                glm::distance(point, threat));
  mind.steps += sight_line_steps;
  return !mind.space().in_sight(point, threat) &&
         !mind.space().in_sight(point, point + level_way(point, threat) * near_m);
}

// What no filter has a say in. `threat` is given for cover.
Verdict screen(const Judge& mind, Vec3& point, const std::optional<Vec3>& threat) {
  const std::optional<Vec3> open =
      mind.space().nearest_open(point, Space::tolerance_m, mind.kind().areas);
  if (!open) return Verdict::no_ground;
  point = *open;
  if (past_hard_limit(mind.now.world, mind.self, point)) return Verdict::out_of_bounds;
  const auto covers_it = [&](const HeldPoint& it) { return within(it.point, point, it.radius_m); };
  if (std::ranges::any_of(mind.reserved, covers_it)) return Verdict::reserved;
  return threat && !gives_cover(mind, point, *threat) ? Verdict::no_cover : Verdict::outscored;
}

}  // namespace

FoundPoint find_point(const Mind& mind, PointQueryRef query, Random& random, Ranking* noted) {
  const World& world = mind.now.world;
  const PointQueryDef& definition = world.tactics.point_queries[query];
  if (noted) *noted = {.tick = mind.now.tick, .query = query};
  const bool hides = definition.pattern == Pattern::cover;
  const std::optional<Vec3> centre = position_of(mind, definition.centre);
  const std::optional<Vec3> threat = hides ? position_of(mind, definition.threat) : std::nullopt;
  if (!centre || (hides && !threat)) {
    const auto missing = static_cast<std::size_t>(centre ? definition.threat : definition.centre);
    if (noted) noted->problem = fmt::format("it has no {}", anchor_names().at(missing));
    return {};
  }

  Judge judging{mind};
  std::vector<Prospect> points = lay_out(judging, definition, *centre);
  float extent_m = 0;
  for (const Prospect& it : points) extent_m = std::max(extent_m, glm::distance(it.point, *centre));
  const std::vector<HeldPoint> reserved = mind.vicinity.reserved_around(
      world, mind.now.tick, mind.self, *centre,
      extent_m + world.atlas.scaled(mind.self.location.map, reserver_within_m));
  judging.reserved = reserved;
  for (Prospect& it : points) it.verdict = screen(judging, it.point, threat);

  const std::vector<std::size_t> chosen = judge(judging, definition.judging, points, random);
  if (noted) noted->entries = explain(judging, definition.judging, points);
  if (chosen.empty()) return {.steps = judging.steps};
  return {points[chosen[chosen.size() > 1 ? random.below(chosen.size()) : 0]].point, judging.steps};
}

std::int64_t count_points(const PointQueryDef& query) {
  if (query.pattern == Pattern::path) return max_query_points;
  if (query.pattern == Pattern::ring) return query.per_ring * std::ssize(query.radii_m);
  std::int64_t count = 0;
  for_grid(query, [&](Vec3) { ++count; });
  return count;
}

}  // namespace yonder::tactics
