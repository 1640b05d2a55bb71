#include "sim/space/level/level_terrain.h"

#include <algorithm>
#include <deque>
#include <tuple>

#include "sim/space/level/level_search.h"

namespace yonder {
namespace {

constexpr float on_link_m = 0.05F;
constexpr AreaMask any_floor = dry_land.with(AreaKind::water).with(AreaKind::blocked);

bool lies_on(const NavmeshLink& link, Vec3 point) {
  const Vec3 way = link.to - link.from;
  const float share = glm::dot(point - link.from, way) / std::max(glm::dot(way, way), 1e-6F);
  return within(link.from + way * std::clamp(share, 0.0F, 1.0F), point, on_link_m);
}

const NavmeshLink* link_through(const LevelMesh& mesh, Vec3 point) {
  const auto found =
      std::ranges::find_if(mesh.links, [&](const NavmeshLink& it) { return lies_on(it, point); });
  return found == mesh.links.end() ? nullptr : &*found;
}

// Paths run right along the edge of what their mover may not enter, so an edge counts as the side
// that more kinds may.
AreaKind kind_at(const Floors& floors, const FloorPoint& on) {
  const auto kind_of = [&](const FloorPoint& it) {
    return static_cast<AreaKind>(floors.baked(it.polygon).getArea());
  };
  const AreaKind kind = kind_of(on);
  if (kind != AreaKind::water && kind != AreaKind::safe) return kind;
  const AreaMask plainer = kind == AreaKind::water ? dry_land : AreaMask{}.with(AreaKind::ground);
  const std::optional<FloorPoint> beside =
      floors.locate(on.point, 0, plainer.with(AreaKind::blocked));
  return beside && within(beside->point, on.point, Space::tolerance_m) ? kind_of(*beside) : kind;
}

class LevelSpace final : public Space {
 public:
  LevelSpace(const Scenery& scenery, const std::deque<LevelMesh>& meshes)
      : scenery_(scenery), meshes_(meshes), by_size_(meshes.size()) {}

  Path find_path(Vec3 from, Vec3 to, AreaMask areas) override {
    return search(from, to, areas, Slices::all);
  }

  Path begin_path(Vec3 from, Vec3 to, AreaMask areas) override {
    return search(from, to, areas, Slices::first);
  }

  Vec3 move(Vec3 from, Vec3 to, AreaMask areas) override {
    const Floors& floors = floors_for(areas);
    const std::optional<FloorPoint> start = floors.locate_body(from, areas);
    return start && is_finite(to) ? floors.slide(*start, to, areas) : from;
  }

  bool in_sight(Vec3 from, Vec3 to) override {
    if (!is_finite(from) || !is_finite(to)) return false;
    // Always cast the same way, so that rounding cannot let one see without being seen.
    if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
    from.y += scenery_.level.eye_m;
    to.y += scenery_.level.eye_m;
    const auto hides = [&](const LevelBarrier* it) {
      return !it->see_through && line_meets(it->box, from, to);
    };
    return std::ranges::none_of(closed_barriers_, hides) && !scenery_.triangles.hides(from, to);
  }

  AreaKind area_at(Vec3 point) override {
    const Floors& floors = floors_for(any_floor);
    if (const std::optional<FloorPoint> on = floors.locate(point, tolerance_m, any_floor))
      return kind_at(floors, *on);
    const auto has_link = [&](const LevelMesh& it) { return link_through(it, point) != nullptr; };
    return std::ranges::any_of(meshes_, has_link) ? AreaKind::ground : AreaKind::blocked;
  }

  std::optional<Vec3> nearest_open(Vec3 point, float within_m, AreaMask areas) override {
    const std::optional<FloorPoint> on = floors_for(areas).locate(point, within_m, areas);
    return on ? std::optional(on->point) : std::nullopt;
  }

  bool is_on_link(Vec3 from, Vec3 corner, AreaMask areas) override {
    const LevelMesh& mesh = floors_for(areas).mesh();
    const auto [first, last] = mesh.links_by_end.equal_range(corner.x);
    return std::any_of(first, last, [&](const auto& entry) {
      const NavmeshLink& link = mesh.links[entry.second];
      return (corner == link.to || corner == link.from) && !within(from, corner, on_link_m) &&
             lies_on(link, from);
    });
  }

  void set_closed(const std::vector<bool>& closed) override {
    closed_ = closed;
    closed_barriers_.clear();
    for (std::size_t barrier = 0; barrier < closed.size(); ++barrier)
      if (closed[barrier]) closed_barriers_.push_back(&scenery_.level.barriers.at(barrier));
    for (const std::unique_ptr<Floors>& floors : by_size_)
      if (floors) floors->set_closed(closed);
  }

  bool is_barred(Vec3 from, Vec3 to) override {
    return std::ranges::any_of(
        closed_barriers_, [&](const LevelBarrier* it) { return line_meets(it->box, from, to); });
  }

 private:
  // A mover that no size holds makes do with the largest.
  Floors& floors_for(AreaMask mover) {
    std::size_t size = 0;
    while (size + 1 < meshes_.size() && !meshes_[size].size.holds(mover)) ++size;
    if (!by_size_[size]) {
      by_size_[size] = std::make_unique<Floors>(meshes_[size]);
      by_size_[size]->set_closed(closed_);
    }
    return *by_size_[size];
  }

  Path search(Vec3 from, Vec3 to, AreaMask areas, Slices slices) {
    Floors& floors = floors_for(areas);
    const std::optional<FloorPoint> start = floors.locate_body(from, areas);
    if (!start || !within(start->point, from, 3 * on_link_m)) {
      if (const NavmeshLink* link = link_through(floors.mesh(), from))
        return search_from_link(*link, from, to, areas, slices);
    }
    return start ? search_level(floors, *start, to, areas, slices) : Path{.steps = 1};
  }

  // By whichever end serves better. A link that goes one way is gone back on only if it is barred.
  Path search_from_link(const NavmeshLink& link, Vec3 from, Vec3 to, AreaMask areas,
                        Slices slices) {
    Floors& floors = floors_for(areas);
    Path best;
    std::int32_t steps = 1;
    for (const Vec3 end : {link.to, link.from}) {
      const std::optional<FloorPoint> start = floors.locate_body(end, areas);
      if (!start || is_barred(from, end)) continue;
      Path path = search_level(floors, *start, to, areas, slices);
      steps += path.steps;
      path.points.front() = end;
      path.points.insert(path.points.begin(), from);
      if (std::pair(path.status, path.length_m()) < std::pair(best.status, best.length_m()))
        best = std::move(path);
      if (!link.both_ways) break;
    }
    best.steps = steps;
    return best;
  }

  const Scenery& scenery_;
  const std::deque<LevelMesh>& meshes_;
  std::vector<std::unique_ptr<Floors>> by_size_;  // each is made when first needed
  std::vector<bool> closed_;
  std::vector<const LevelBarrier*> closed_barriers_;
};

class LevelTerrain final : public Terrain {
 public:
  LevelTerrain(std::unique_ptr<const Scenery> scenery, std::span<const BakedPatches> baked)
      : scenery_(std::move(scenery)) {
    for (std::size_t size = 0; size < baked.size(); ++size)
      meshes_.emplace_back(*scenery_, scenery_->level.sizes.at(size), baked[size]);
  }

  Box bounds() const override { return scenery_->bounds; }
  Survey survey() const override {
    Survey survey{.polygons = meshes_.front().polygons(),
                  .links = meshes_.front().links,
                  .level_hash = scenery_->hash};
    for (const LevelBarrier& barrier : scenery_->level.barriers)
      survey.barriers.push_back(barrier.box);
    return survey;
  }
  std::unique_ptr<Space> make_space() const override {
    return std::make_unique<LevelSpace>(*scenery_, meshes_);
  }

 private:
  std::unique_ptr<const Scenery> scenery_;
  std::deque<LevelMesh> meshes_;  // by size
};

}  // namespace

std::shared_ptr<const Terrain> level_terrain(std::unique_ptr<const Scenery> scenery,
                                             std::span<const BakedPatches> baked) {
  return std::make_shared<LevelTerrain>(std::move(scenery), baked);
}

}  // namespace yonder
