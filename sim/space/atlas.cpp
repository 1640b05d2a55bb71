#include "sim/space/atlas.h"

namespace yonder {

bool PlaceDef::covers(Vec3 point) const {
  if (!region.covers(point)) return false;
  // A ray from a point inside crosses an odd number of sides.
  bool inside = outline.empty();
  for (std::size_t at = 0; at < outline.size(); ++at) {
    const Vec3 a = outline[at];
    const Vec3 b = outline[(at + 1) % outline.size()];
    if ((a.z > point.z) != (b.z > point.z) &&
        point.x < a.x + (b.x - a.x) * (point.z - a.z) / (b.z - a.z))
      inside = !inside;
  }
  return inside;
}

}  // namespace yonder
