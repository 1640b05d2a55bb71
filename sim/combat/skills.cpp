#include "sim/combat/skills.h"

#include <algorithm>
#include <cmath>

#include "sim/combat/casting.h"
#include "sim/combat/effects.h"
#include "sim/combat/shapes.h"
#include "sim/combat/statuses.h"
#include "sim/combat/threat.h"
#include "sim/state/latency.h"

namespace yonder::combat {
namespace {

// A target may step back this far during a cast, and still be hit.
constexpr float landing_slack_m = 1.5F;

bool points_ahead(const SkillDef& skill) {
  return skill.shape.outline == Outline::cone || skill.shape.outline == Outline::line;
}

// Of one that is hidden or beyond the view, no answer may tell a player that it exists.
bool is_known(const World& world, const Body& body, const Body* target, float range_m) {
  const Location here = body.location;
  return target && target->location.map == here.map &&
         (target == &body || !target->has(Trait::stealthed)) &&
         within(here.position, target->location.position,
                std::max(range_m, world.atlas.maps[here.map].view_m));
}

Refusal check_target(const World& world, Spaces& spaces, const Body& body, const SkillDef& skill,
                     const Body* target, float slack_m) {
  if (target == &body) {
    const bool needs_another =
        skill.hostile() && skill.shape.outline == Outline::single && skill.kind != SkillKind::dash;
    return needs_another ? Refusal::invalid_target : Refusal::none;
  }
  const float range_m =
      skill.range_m + slack_m + (target ? latency_slack_m(world, body, *target) : 0);
  if (!is_known(world, body, target, range_m)) return Refusal::unknown_target;
  if (!suits(world, spaces, body, skill, *target)) return Refusal::invalid_target;
  const Location here = body.location;
  if (!within(here.position, target->location.position, range_m)) return Refusal::out_of_range;
  if (!spaces[here.map].in_sight(here.position, target->location.position))
    return Refusal::out_of_sight;
  return Refusal::none;
}

// Haste never makes a wait vanish, or a skill could land on every command.
Tick hastened(const Body& body, Tick ticks) {
  const double shorter = std::round(static_cast<double>(ticks) / body.vitals.stats[stat::haste]);
  return std::max(static_cast<Tick>(shorter), std::min<Tick>(ticks, 1));
}

void begin(const Moment& now, Body& body, const intent::Cast& cast, const Body& aim) {
  const SkillDef& skill = now.world.skills[cast.skill];
  const Tick cast_ticks = hastened(body, skill.cast_ticks);
  const Tick ends = now.tick + cast_ticks + skill.channel_ticks;
  SkillUse& use = use_of(body, cast.skill);
  use.began = now.tick;
  use.ready_at = now.tick + hastened(body, skill.cooldown_ticks);
  // This covers a brain that breaks its own cast off by moving.
  if (!body.is_player())
    use.ready_at = std::max(use.ready_at, std::min(ends, now.tick + skill.retry_ticks));
  body.vitals.energy -= skill.cost;
  body.vitals.last_skill = {};
  body.enter(BodyState::casting, ends);
  body.cast = {cast.skill, aim.handle, cast.item,
               now.tick + cast_ticks + (skill.channel_ticks > 0 ? skill.every_ticks : 0)};
  break_statuses(now.world, body, &Breaks::skill);
}

void land_cast(const Arena& arena, Body& body) {
  const Moment& now = arena.now;
  const SkillRef ref = body.cast.skill;
  const SkillDef& skill = now.world.skills[ref];
  Body* aim = arena.bodies.find(body.cast.target);
  if (check_target(now.world, arena.spaces, body, skill, aim, landing_slack_m) != Refusal::none) {
    if (!points_ahead(skill) || skill.kind == SkillKind::dash) {
      break_cast(now, body);
      return;
    }
    aim = &body;
  }
  body.cast.lands_at += skill.every_ticks;
  if (body.cast.lands_at > body.state_ends) {
    body.enter(BodyState::idle);
    body.vitals.last_skill = ref;
  }
  release(arena, body, ref, *aim);
}

}  // namespace

Refusal start_cast(const Moment& now, Spaces& spaces, Body& body, const intent::Cast& cast,
                   const Body* target) {
  if (const Refusal refusal = check_ready(now, body, cast.skill, cast.item);
      refusal != Refusal::none)
    return refusal;
  const SkillDef& skill = now.world.skills[cast.skill];
  const Body* aim = skill.self_only ? &body : target;
  if (const Refusal refusal = check_target(now.world, spaces, body, skill, aim, 0);
      refusal != Refusal::none) {
    put_off(now, body, cast.skill);
    return refusal;
  }
  begin(now, body, cast, *aim);
  if (is_known(now.world, body, target, skill.range_m)) body.face(target->location.position);
  if (body.is_player() && skill.hostile() && aim != &body) body.target = aim->handle;
  return Refusal::none;
}

void land_casts(const Arena& arena) {
  for (Body& body : arena.bodies)
    if (body.state == BodyState::casting && arena.now.tick >= body.cast.lands_at)
      land_cast(arena, body);
}

void fall(const Moment& now, Body& body) {
  body.health = {0, now.time};
  body.enter(BodyState::dead, now.tick + now.world.kinds[body.kind].prowess.corpse_ticks);
  body.intent.reset();
  shed_statuses(now.world, body);
  calm_down(body);
}

}  // namespace yonder::combat
