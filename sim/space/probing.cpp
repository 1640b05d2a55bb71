// What any space can tell of its walls, by trying steps.
#include <algorithm>
#include <array>

#include "sim/space/space.h"

namespace yonder {
namespace {

constexpr float probe_slack_m = 0.02F;
constexpr float probe_stride_m = 1;

Vec3 from_above(Vec3 way) {
  return {way.x, 0, way.z};
}

}  // namespace

void Space::add_walls(Vec3 point, float, float within_m, AreaMask areas,
                      std::vector<NearWall>& walls) {
  const std::array ways{Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)};
  for (const Vec3 way : ways) {
    const Vec3 wanted = point + way * within_m;
    const Vec3 reached = move(point, wanted, areas);
    // A step that slides ends square to the wall from where it would have.
    const Vec3 back = from_above(reached - wanted);
    if (glm::length(back) <= probe_slack_m) continue;
    const Vec3 away = glm::normalize(back);
    walls.push_back({away, std::max(glm::dot(point - reached, away), 0.0F)});
  }
}

bool Space::is_straight_walk(Vec3 from, Vec3 to, AreaMask areas) {
  const Vec3 line = from_above(to - from);
  const int strides = 1 + static_cast<int>(glm::length(line) / probe_stride_m);
  Vec3 at = from;
  // From no stride at all, since the start itself may be off the ground.
  for (int stride = 0; stride <= strides; ++stride) {
    Vec3 wanted = from + line * (static_cast<float>(stride) / static_cast<float>(strides));
    wanted.y = at.y;
    at = move(at, wanted, areas);
    if (glm::length(from_above(at - wanted)) > probe_slack_m) return false;
  }
  return std::abs(at.y - to.y) <= tolerance_m;
}

}  // namespace yonder
