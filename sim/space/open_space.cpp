#include "sim/space/open_space.h"

#include "sim/space/survey.h"

namespace yonder {
namespace {

class OpenSpace final : public Space {
 public:
  explicit OpenSpace(const Box& bounds) : bounds_(bounds) {}

  Path find_path(Vec3 from, Vec3 to, AreaMask areas) override {
    const std::optional<Vec3> start = nearest_open(from, tolerance_m, areas);
    if (!start || !is_finite(to)) return {};
    const Vec3 end = bounds_.nearest_to(to);
    return {within(end, to, tolerance_m) ? PathStatus::complete : PathStatus::partial,
            {*start, end}};
  }

  Vec3 move(Vec3 from, Vec3 to, AreaMask) override {
    return is_finite(to) ? bounds_.nearest_to(to) : from;
  }

  bool in_sight(Vec3 from, Vec3 to) override { return holds(from) && holds(to); }

  AreaKind area_at(Vec3 point) override {
    return holds(point) ? AreaKind::ground : AreaKind::blocked;
  }

  std::optional<Vec3> nearest_open(Vec3 point, float within_m, AreaMask) override {
    const Vec3 inside = bounds_.nearest_to(point);
    if (!within(inside, point, within_m)) return std::nullopt;
    return inside;
  }

  // A step slides along the box's faces, and there is nothing else to go round.
  void add_walls(Vec3, float, float, AreaMask, std::vector<NearWall>&) override {}
  bool is_straight_walk(Vec3, Vec3, AreaMask) override { return true; }

 private:
  bool holds(Vec3 point) const { return within(bounds_.nearest_to(point), point, tolerance_m); }

  Box bounds_;
};

class Emptiness final : public Terrain {
 public:
  explicit Emptiness(const Box& bounds) : bounds_(bounds) {}

  Box bounds() const override { return bounds_; }
  Survey survey() const override { return {}; }
  std::unique_ptr<Space> make_space() const override {
    return std::make_unique<OpenSpace>(bounds_);
  }

 private:
  Box bounds_;
};

}  // namespace

std::shared_ptr<const Terrain> open_space(const Box& bounds) {
  return std::make_shared<const Emptiness>(bounds);
}

}  // namespace yonder
