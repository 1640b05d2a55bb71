#include "sim/inspect/vision_fans.h"

#include <cmath>

#include "sim/core/angles.h"
#include "sim/senses/senses.h"

namespace yonder::inspect {
namespace {

// A space says only whether a line is clear, so the wall is found by halving.
Vec3 end_of_ray(Space& space, Vec3 eye, Vec3 farthest) {
  constexpr int halvings = 7;
  if (space.in_sight(eye, farthest)) return farthest;
  Vec3 seen = eye;
  for (int nth = 0; nth < halvings; ++nth) {
    const Vec3 middle = (seen + farthest) / 2.0F;
    (space.in_sight(eye, middle) ? seen : farthest) = middle;
  }
  return seen;
}

}  // namespace

VisionFan vision_fan(const Moment& now, Space& space, const Body& body, float step_degrees) {
  if (body.is_player() || !body.alive()) return {};
  const senses::Gaze gaze = senses::gaze_of(now, body);
  if (gaze.enemies_m == 0) return {};
  VisionFan fan{gaze.enemies_m,
                gaze.all_round ? 360 : now.world.kinds[body.kind].temper.view_degrees};
  const Vec3 eye = body.location.position;
  const Vec3 level{body.facing.x, 0, body.facing.z};
  // A full circle's rays stand still as the body turns.
  const bool is_aimed = !gaze.all_round && glm::dot(level, level) > 1e-6F;
  const Vec3 ahead = (is_aimed ? glm::normalize(level) : Vec3{0, 0, 1}) * fan.range_m;
  const int steps = std::max(1, static_cast<int>(std::ceil(fan.degrees / step_degrees)));
  for (int nth = 0; nth <= steps; ++nth) {
    const double degrees = fan.degrees * (static_cast<double>(nth) / steps - 0.5);
    fan.rim.push_back(end_of_ray(space, eye, eye + turned(ahead, degrees)));
  }
  return fan;
}

}  // namespace yonder::inspect
