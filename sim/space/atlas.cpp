#include "sim/space/atlas.h"

#include "sim/space/polygon.h"

namespace yonder {

bool PlaceDef::covers(Vec3 point) const {
  return region.covers(point) && (outline.empty() || encloses(outline, point));
}

}  // namespace yonder
