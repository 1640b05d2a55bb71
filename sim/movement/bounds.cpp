#include "sim/movement/bounds.h"

#include "sim/state/leash.h"

namespace yonder::movement {
namespace {

void hold_back(Body& body) {
  Engagement& engagement = body.engagement;
  body.location.position = engagement.held ? engagement.held_at : body.home;
  body.refusal = Refusal::unreachable;
  engagement.at_limit = true;
  if (body.state == BodyState::moving) body.enter(BodyState::idle);
  body.motion.path.clear();
}

}  // namespace

void keep_in_bounds(const World& world, Body& body) {
  if (body.is_player()) return;
  if (past_hard_limit(world, body, body.location.position)) {
    // A rover has no limit until a fight finds it, which may be where a blow has thrown it.
    if (roams(world, body) && at_ease(body))
      body.home = body.location.position;
    else
      hold_back(body);
  }
  body.engagement.held_at = body.location.position;
  body.engagement.held = true;
}

void keep_the_thrown_in_bounds(const World& world, Bodies& bodies) {
  for (Body& body : bodies)
    if (!body.engagement.held || body.engagement.held_at != body.location.position)
      keep_in_bounds(world, body);
}

}  // namespace yonder::movement
