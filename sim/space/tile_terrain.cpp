#include "sim/space/tile_terrain.h"

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "sim/core/require.h"
#include "sim/space/clearance.h"
#include "sim/space/path_search.h"
#include "sim/space/tile_navmesh.h"
#include "sim/space/tile_walls.h"

namespace yonder {
namespace {

constexpr AreaMask see_through = dry_land.with(AreaKind::water).with(AreaKind::low);
// A little under the navmesh's margin, so that a line between two of its corners can pass.
constexpr float line_margin = 0.8F * navmesh_margin;

// Whether a square of `margin` tiles around the line is clear too.
bool is_wide_open(const TileGrid& grid, Vec3 from, Vec3 to, float margin, AreaMask areas) {
  const std::array corners{Vec3(1, 0, 1), Vec3(1, 0, -1), Vec3(-1, 0, 1), Vec3(-1, 0, -1)};
  return std::ranges::all_of(corners, [&](Vec3 corner) {
    const Vec3 offset = corner * (margin * grid.tile_m);
    return is_clear(grid, from + offset, to + offset, areas);
  });
}

// The middle of an open tile is always on the navmesh, and its rim only where no wall is near.
Vec3 onto_navmesh(const TileGrid& grid, Vec3 point, AreaMask areas) {
  if (is_wide_open(grid, point, point, navmesh_margin, areas)) return point;
  return grid.clamp_into(grid.tile_at(point), point, navmesh_margin);
}

// Detour's path is the shortest through the polygons that it chose, and so may bend at corners of
// theirs that stand in open ground.
void cut_corners(const TileGrid& grid, std::vector<Vec3>& points, AreaMask areas) {
  std::vector<Vec3> kept;
  for (const Vec3 point : points) {
    while (kept.size() >= 2 && is_wide_open(grid, kept[kept.size() - 2], point, line_margin, areas))
      kept.pop_back();
    kept.push_back(point);
  }
  points = std::move(kept);
}

// Takes the path on from the navmesh to `end`, which lies in the same tile as its last point.
void extend(const TileGrid& grid, std::vector<Vec3>& points, Vec3 end, AreaMask areas) {
  if (points.size() >= 2 && is_clear(grid, points[points.size() - 2], end, areas))
    points.pop_back();
  points.push_back(end);
}

class TileSpace final : public Space {
 public:
  TileSpace(const TileGrid& grid, const Clearance& clearance, const dtNavMesh& mesh)
      : grid_(grid), clearance_(clearance), mesh_(mesh) {}

  Path find_path(Vec3 from, Vec3 to, AreaMask areas) override {
    const std::optional<Vec3> start = nearest_open(from, tolerance_m, areas);
    if (!start) return {.steps = 1};
    if (!is_finite(to)) return {PathStatus::partial, {*start}, 1};
    if (const std::optional<Vec3> goal = nearest_open(to, tolerance_m, areas))
      return connect(*start, *goal, areas);

    const std::optional<Vec3> closest =
        nearest_open(grid_.bounds().nearest_to(to), std::numeric_limits<float>::infinity(), areas);
    Path path = connect(*start, closest.value_or(*start), areas);
    path.status = PathStatus::partial;
    return path;
  }

  Vec3 move(Vec3 from, Vec3 to, AreaMask areas) override {
    if (is_plain(from, to, areas)) return {to.x, 0, to.z};
    const std::optional<Vec3> start = nearest_open(from, tolerance_m, areas);
    return start && is_finite(to) ? slide(grid_, *start, to, areas) : from;
  }

  bool in_sight(Vec3 from, Vec3 to) override {
    if (clearance_.is_plain_between(from, to)) return true;
    // Always cast the same way, so that rounding cannot let one see without being seen.
    if (std::tie(to.x, to.z) < std::tie(from.x, from.z)) std::swap(from, to);
    return is_clear(grid_, from, to, see_through);
  }

  AreaKind area_at(Vec3 point) override {
    return clearance_.is_plain_between(point, point) ? AreaKind::ground
                                                     : grid_.at(grid_.tile_at(point));
  }

  std::optional<Vec3> nearest_open(Vec3 point, float within_m, AreaMask areas) override {
    if (is_plain(point, point, areas)) return Vec3{point.x, 0, point.z};
    return yonder::nearest_open(grid_, point, within_m, areas);
  }

  void add_walls(Vec3 point, float radius_m, float within_m, AreaMask areas,
                 std::vector<NearWall>& walls) override {
    const float range_m = radius_m + within_m;
    if (!is_plain(point - range_m, point + range_m, areas))
      add_tile_walls(grid_, point, radius_m, within_m, areas, walls);
  }

  bool is_straight_walk(Vec3 from, Vec3 to, AreaMask areas) override {
    return is_plain(from, to, areas) || is_clear(grid_, from, to, areas);
  }

 private:
  bool is_plain(Vec3 from, Vec3 to, AreaMask areas) const {
    return areas.allows(AreaKind::ground) && is_finite(to) && clearance_.is_plain_between(from, to);
  }

  // Both ends are open.
  Path connect(Vec3 start, Vec3 goal, AreaMask areas) {
    if (is_wide_open(grid_, start, goal, line_margin, areas))
      return {PathStatus::complete, {start, goal}, 1};

    if (!search_) search_.emplace(mesh_);
    Path path = search_->find(onto_navmesh(grid_, start, areas) / grid_.tile_m,
                              onto_navmesh(grid_, goal, areas) / grid_.tile_m, areas);
    require(!path.points.empty(), "the navmesh covers every open tile");
    for (Vec3& point : path.points) point *= grid_.tile_m;
    cut_corners(grid_, path.points, areas);
    if (path.status == PathStatus::complete) extend(grid_, path.points, goal, areas);
    std::ranges::reverse(path.points);
    cut_corners(grid_, path.points, areas);
    extend(grid_, path.points, start, areas);
    std::ranges::reverse(path.points);
    return path;
  }

  const TileGrid& grid_;
  const Clearance& clearance_;
  const dtNavMesh& mesh_;
  std::optional<PathSearch> search_;  // made when first needed, as most maps lie far most days
};

class TileTerrain final : public Terrain {
 public:
  explicit TileTerrain(TileGrid grid) : grid_(std::move(grid)), mesh_(bake_navmesh(grid_)) {}

  Box bounds() const override { return grid_.bounds(); }
  Survey survey() const override { return {polygons_of(*mesh_, grid_.tile_m), grid_}; }
  std::unique_ptr<Space> make_space() const override {
    return std::make_unique<TileSpace>(grid_, clearance_, *mesh_);
  }

 private:
  TileGrid grid_;
  Clearance clearance_{grid_};
  std::shared_ptr<const dtNavMesh> mesh_;
};

}  // namespace

std::shared_ptr<const Terrain> bake_terrain(TileGrid grid) {
  require(grid.columns >= 0 && grid.rows >= 0 && grid.tile_m > 0 &&
              grid.tiles.size() == static_cast<std::size_t>(grid.columns) * grid.rows,
          "a grid has one tile for each column of each row");
  return std::make_shared<TileTerrain>(std::move(grid));
}

}  // namespace yonder
