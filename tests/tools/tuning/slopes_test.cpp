#include "sim/movement/vehicles/laps.h"
#include "sim/space/survey.h"
#include "tests/sim/vehicles/highway.h"
#include "tools/motion/proving_ground.h"

namespace yonder::test {
namespace {

Vec3 on_hillside(Vec3 point) {
  return {point.x, point.x / 4, point.z};
}

class HillsideSpace : public Space {
 public:
  Path find_path(Vec3 from, Vec3 to, AreaMask) override {
    return {PathStatus::complete, {from, on_hillside(to)}};
  }
  Vec3 move(Vec3, Vec3 to, AreaMask) override { return on_hillside(to); }
  bool in_sight(Vec3, Vec3) override { return true; }
  AreaKind area_at(Vec3) override { return AreaKind::ground; }
  std::optional<Vec3> nearest_open(Vec3 point, float, AreaMask) override {
    return on_hillside(point);
  }
};

class Hillside : public Terrain {
 public:
  Box bounds() const override { return {}; }
  Survey survey() const override { return {}; }
  std::unique_ptr<Space> make_space() const override { return std::make_unique<HillsideSpace>(); }
};

using Slopes = Highway;

TEST_F(Slopes, ACartLapsAHillsideAndThenDrivesUpIt) {
  World world = *load();
  const SpawnRef spawn = world.spawns.find("meadow#3");
  LapPlan plan = *world.spawns[spawn].round.lap;
  CourseDef course = *plan.course;
  for (CoursePoint& point : course.points) point.at = on_hillside(point.at);
  plan.course = std::make_shared<const CourseDef>(course);
  world.spawns[spawn].round.lap = std::make_shared<const LapPlan>(plan);

  const Hillside hillside;
  const Vec3 start = on_hillside(movement::point_in_lane(course, 0, 0));
  motion::ProvingGround ground(world, world.spawns[spawn].kind, {course.map, start}, &hillside);
  ground.body().spawn = spawn;
  ground.order(intent::Steer{{1, 0, 0}, Pace::run, true});
  for (Tick tick = 0; tick < ticks_in(plan.lap_s()); ++tick) ground.tick();
  EXPECT_LT(glm::distance(ground.body().location.position, start), 1.5F);

  const Vec3 top = on_hillside({150, 0, 60});
  ground.order(intent::GoTo{top});
  for (Tick tick = 0; tick < ticks_in(40); ++tick) ground.tick();
  EXPECT_LT(glm::distance(ground.body().location.position, top), 0.1F);
}

}  // namespace
}  // namespace yonder::test
