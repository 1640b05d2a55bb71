#include "sim/state/leash.h"

#include <algorithm>

#include "sim/space/polygon.h"

namespace yonder {

const PlaceDef* leash_place(const World& world, const Body& body) {
  PlaceRef place = body.spawn ? world.spawns[body.spawn].leash : PlaceRef{};
  if (!place) place = world.kinds[body.kind].temper.leash_place;
  return place && world.atlas.places[place].map == body.location.map ? &world.atlas.places[place]
                                                                     : nullptr;
}

bool roams(const World& world, const Body& body) {
  return body.id.type() != RecordType::monster || (body.spawn && world.spawns[body.spawn].patrols);
}

bool at_ease(const Body& body) {
  return body.threat.empty() && body.state != BodyState::evading && body.engagement.ended == 0;
}

float metres_past_leash(const World& world, const Body& body, Vec3 point) {
  // A home outside the place widens it, or its monster would give up at every turn.
  if (const PlaceDef* place = leash_place(world, body))
    return std::max(place->metres_outside(point) - place->metres_outside(body.home), 0.0F);
  const Temper& temper = world.kinds[body.kind].temper;
  if (!temper.leash_polygon.empty()) return metres_outside(temper.leash_polygon, point - body.home);
  return std::max(glm::distance(point, body.home) - temper.leash_m, 0.0F);
}

bool past_hard_limit(const World& world, const Body& body, Vec3 point) {
  return metres_past_leash(world, body, point) > world.kinds[body.kind].temper.chase_beyond_m;
}

bool is_sheltered_from(const World& world, Spaces& spaces, const Body& body, Vec3 point) {
  return !world.kinds[body.kind].areas.allows(AreaKind::safe) &&
         spaces[body.location.map].area_at(point) == AreaKind::safe;
}

}  // namespace yonder
