#include "sim/verbs/intents.h"

#include "sim/combat/skills.h"
#include "sim/combat/statuses.h"
#include "sim/core/overloaded.h"
#include "sim/far/presence.h"
#include "sim/movement/movement.h"
#include "sim/tactics/detours.h"
#include "sim/tactics/turns.h"
#include "sim/verbs/admitting.h"
#include "sim/verbs/engaging.h"

namespace yonder::verbs {
namespace {

Refusal halt(Body& body) {
  body.enter(BodyState::idle);
  return Refusal::none;
}

Refusal pass(SectorState& state, const Body& body, PortalRef portal) {
  const Refusal refusal = movement::check_portal(state.now.world, state.spaces, body, portal);
  if (refusal != Refusal::none) return refusal;
  if (body.is_player() && leads_to_full_sector(state, portal)) return Refusal::sector_full;
  far::pass_portal(state, body.handle, portal);
  return Refusal::none;
}

Refusal evade(SectorState& state, Body& body) {
  give_up(state, body);
  return Refusal::none;
}

Refusal set_off(SectorState& state, Body& body, const auto& going) {
  const Refusal refusal = movement::start(state.now, state.spaces, body, going);
  if (refusal != Refusal::none || body.state != BodyState::moving) return refusal;
  tactics::skirt_danger(state.now.world, state.spaces, state.teamwork, body);
  combat::break_statuses(state.now.world, body, &Breaks::moving);
  return refusal;
}

Refusal cast(SectorState& state, Body& body, const intent::Cast& wish) {
  const World& world = state.now.world;
  if (world.skills.has(wish.skill) && world.skills[wish.skill].hostile() &&
      !tactics::may_attack(world, state.teamwork, body,
                           wish.target == body.handle ? body.target : wish.target))
    return Refusal::not_allowed;
  const Refusal refusal = combat::start_cast(state.now, state.spaces, state.random, body, wish,
                                             state.bodies.find(wish.target));
  // The cooldown is stored with the loss of the item.
  if (refusal == Refusal::none && wish.item) far::save(state, body);
  return refusal;
}

}  // namespace

Refusal attempt(SectorState& state, Body& body, const Intent& intent) {
  if (const Refusal refusal = admits(body.state, intent); refusal != Refusal::none) return refusal;
  if (const Refusal refusal = permits(body.vitals.traits, intent); refusal != Refusal::none)
    return refusal;
  return std::visit(Overloaded{
                        [&](const intent::Halt&) { return halt(body); },
                        [&](const intent::Pass& it) { return pass(state, body, it.portal); },
                        [&](const intent::Evade&) { return evade(state, body); },
                        [&](const intent::Cast& it) { return cast(state, body, it); },
                        [&](const auto& going) { return set_off(state, body, going); },
                    },
                    intent);
}

bool needs_search(const Intent& intent) {
  return std::holds_alternative<intent::GoTo>(intent) ||
         std::holds_alternative<intent::Approach>(intent) ||
         std::holds_alternative<intent::Travel>(intent) ||
         std::holds_alternative<intent::Evade>(intent);
}

}  // namespace yonder::verbs
