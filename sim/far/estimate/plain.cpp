#include "sim/far/estimate/plain.h"

#include "sim/space/survey.h"

namespace yonder::far {
namespace {

class OpenSpace final : public Space {
 public:
  Path find_path(Vec3 from, Vec3 to, AreaMask) override {
    return {PathStatus::complete, {from, to}};
  }
  Vec3 move(Vec3, Vec3 to, AreaMask) override { return to; }
  bool in_sight(Vec3, Vec3) override { return true; }
  AreaKind area_at(Vec3) override { return AreaKind::ground; }
  std::optional<Vec3> nearest_open(Vec3 point, float, AreaMask) override { return point; }
};

class Plain final : public Terrain {
 public:
  Box bounds() const override { return {Vec3{-INFINITY}, Vec3{INFINITY}}; }
  Survey survey() const override { return {}; }
  std::unique_ptr<Space> make_space() const override { return std::make_unique<OpenSpace>(); }
};

}  // namespace

const Terrain& plain() {
  static const Plain terrain;
  return terrain;
}

}  // namespace yonder::far
