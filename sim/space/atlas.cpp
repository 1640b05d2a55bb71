#include "sim/space/atlas.h"

#include <algorithm>

#include "sim/space/polygon.h"

namespace yonder {

bool PlaceDef::covers(Vec3 point) const {
  if (radius_m > 0) return within(region.centre(), point, radius_m);
  if (has_height) return region.nearest_to(point) == point;
  return region.covers(point) && (outline.empty() || encloses(outline, point));
}

float PlaceDef::metres_outside(Vec3 point) const {
  if (radius_m > 0) return std::max(glm::distance(region.centre(), point) - radius_m, 0.0F);
  if (!outline.empty()) return yonder::metres_outside(outline, point);
  const Vec3 nearest = region.nearest_to(point);
  return glm::distance(point, has_height ? nearest : Vec3{nearest.x, point.y, nearest.z});
}

double Atlas::scaled_for_any(double metres) const {
  float largest = 1;
  for (const MapDef& map : maps) largest = std::max(largest, map.scale);
  return metres * largest;
}

}  // namespace yonder
