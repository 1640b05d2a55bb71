#include "sim/combat/skills.h"

#include <algorithm>
#include <cmath>

#include "sim/combat/relations.h"
#include "sim/combat/threat.h"

namespace yonder::combat {
namespace {

// A target may step back this far during a cast, and still be hit.
constexpr float landing_slack_m = 1.5F;
constexpr Tick corpse_ticks = 5 * ticks_per_second;
constexpr float max_damage = 1e9F;

std::size_t slot_of(const KindDef& kind, SkillRef skill) {
  return std::ranges::find(kind.prowess.skills, skill) - kind.prowess.skills.begin();
}

Refusal check_target(const World& world, Spaces& spaces, const Body& body, const Body* target,
                     float range_m) {
  const Location here = body.location;
  // Beyond the view, the answer must not tell a player who exists.
  const float known_m = std::max(range_m, world.atlas.maps[here.map].view_m);
  if (!target || target->location.map != here.map ||
      !within(here.position, target->location.position, known_m))
    return Refusal::unknown_target;
  if (target == &body || !target->alive() || !may_harm(world, spaces, body, *target))
    return Refusal::invalid_target;
  if (!within(here.position, target->location.position, range_m)) return Refusal::out_of_range;
  if (!spaces[here.map].in_sight(here.position, target->location.position))
    return Refusal::out_of_sight;
  return Refusal::none;
}

float roll_damage(const Body& body, const SkillDef& skill, Random& random) {
  const float roll = random.between(1 - skill.spread, 1 + skill.spread);
  return std::clamp(std::round(body.vitals.stats[stat::damage] * skill.amount.power * roll), 0.0F,
                    max_damage);
}

}  // namespace

Refusal check_ready(const Moment& now, const Body& body, SkillRef skill) {
  const KindDef& kind = now.world.kinds[body.kind];
  const std::size_t slot = slot_of(kind, skill);
  if (slot == kind.prowess.skills.size()) return Refusal::unknown_skill;
  return std::ranges::any_of(
             body.vitals.uses,
             [&](const SkillUse& use) { return use.skill == skill && now.tick < use.ready_at; })
             ? Refusal::on_cooldown
             : Refusal::none;
}

Refusal start_cast(const Moment& now, Spaces& spaces, Body& body, SkillRef skill,
                   const Body* target) {
  if (const Refusal refusal = check_ready(now, body, skill); refusal != Refusal::none)
    return refusal;
  const SkillDef& definition = now.world.skills[skill];
  if (const Refusal refusal = check_target(now.world, spaces, body, target, definition.range_m);
      refusal != Refusal::none)
    return refusal;
  body.enter(BodyState::casting, now.tick + definition.cast_ticks);
  body.cast = {skill, target->handle};
  std::erase_if(body.vitals.uses, [&](const SkillUse& use) { return use.skill == skill; });
  body.vitals.uses.push_back({skill, now.tick + definition.cooldown_ticks, now.tick});
  body.unreachable_since.reset();
  body.face(target->location.position);
  if (body.is_player()) body.target = target->handle;
  return Refusal::none;
}

void land_casts(const Moment& now, Spaces& spaces, Random& random, Bodies& bodies, Events& events) {
  for (Body& body : bodies) {
    if (body.state != BodyState::casting || now.tick < body.state_ends) continue;
    const Cast cast = body.cast;
    body.enter(BodyState::idle);
    const SkillDef& skill = now.world.skills[cast.skill];
    Body* victim = bodies.find(cast.target);
    if (check_target(now.world, spaces, body, victim, skill.range_m + landing_slack_m) !=
        Refusal::none)
      continue;

    const float damage = roll_damage(body, skill, random);
    victim->health = {std::max(victim->health.points - damage, 0.0F), now.time};
    if (!victim->health.alive()) fall(now, *victim);
    events.damaged.push_back(
        {.victim = victim->handle,
         .attacker = body.handle,
         .strike = {body.id, victim->id, cast.skill, static_cast<std::int32_t>(damage)},
         .where = victim->location,
         .fatal = !victim->alive()});
    events.struck.push_back(
        {victim->handle, body.handle, events.damaged.back().strike, victim->location});
  }
}

void fall(const Moment& now, Body& body) {
  body.health = {0, now.time};
  body.enter(BodyState::dead, now.tick + corpse_ticks);
  body.intent.reset();
  calm_down(body);
}

}  // namespace yonder::combat
