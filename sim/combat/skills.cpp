#include "sim/combat/skills.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/combat/casting.h"
#include "sim/combat/crimes.h"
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

// It lands within the tick whatever else its user does, so a player can fight on the run.
bool is_instant(const Body& body, const SkillDef& skill) {
  return body.is_player() && skill.cast_ticks == 0 && skill.channel_ticks == 0;
}

// Kept as each skill's own cooldown, so clients see it and it lasts through a gate.
void share_cooldown(const Moment& now, Body& body) {
  const Tick ticks = hastened(body, now.world.engagement.shared_cooldown_ticks);
  if (ticks == 0) return;
  for (const SkillRef skill : now.world.kinds[body.kind].prowess.skills) {
    if (!now.world.skills[skill].shares_cooldown) continue;
    SkillUse& use = use_of(body, skill);
    use.ready_at = std::max(use.ready_at, now.tick + ticks);
  }
}

Tick draw_cooldown(const SkillDef& skill, Random& random) {
  if (skill.cooldown_late_ticks == 0) return skill.cooldown_ticks;
  return random.between(skill.cooldown_ticks, skill.cooldown_ticks + skill.cooldown_late_ticks);
}

void begin(const Moment& now, Random& random, Body& body, const intent::Cast& cast,
           const Body& aim) {
  const SkillDef& skill = now.world.skills[cast.skill];
  const Tick cast_ticks = hastened(body, skill.cast_ticks);
  const Tick ends = now.tick + cast_ticks + skill.channel_ticks;
  SkillUse& use = use_of(body, cast.skill);
  use.began = now.tick;
  use.ready_at = now.tick + hastened(body, draw_cooldown(skill, random));
  // This covers a brain that breaks its own cast off by moving.
  if (!body.is_player())
    use.ready_at = std::max(use.ready_at, std::min(ends, now.tick + skill.retry_ticks));
  body.vitals.energy -= skill.cost;
  body.vitals.last_skill = {};
  if (body.is_player() && skill.shares_cooldown && !cast.item) share_cooldown(now, body);
  const Cast begun{cast.skill, aim.handle, cast.item,
                   now.tick + cast_ticks + (skill.channel_ticks > 0 ? skill.every_ticks : 0)};
  if (is_instant(body, skill)) {
    body.vitals.instant = begun;
  } else {
    body.enter(BodyState::casting, ends);
    body.cast = begun;
  }
  break_statuses(now.world, body, &Breaks::skill);
}

// Null when the target is lost. A cone or a line has no more need of one.
Body* aim_at_landing(const Arena& arena, Body& body, const Cast& cast) {
  const World& world = arena.now.world;
  const SkillDef& skill = world.skills[cast.skill];
  Body* aim = arena.bodies.find(cast.target);
  const float slack_m = world.atlas.scaled(body.location.map, landing_slack_m);
  if (check_target(world, arena.spaces, body, skill, aim, slack_m) == Refusal::none) return aim;
  return points_ahead(skill) && skill.kind != SkillKind::dash ? &body : nullptr;
}

void land_instant(const Arena& arena, Body& body) {
  const Cast cast = std::exchange(body.vitals.instant, {});
  Body* aim = body.alive() ? aim_at_landing(arena, body, cast) : nullptr;
  if (!aim) return;
  // A steered body runs the way that it faces, so it only glances at its target.
  const Vec3 course = body.facing;
  if (arena.now.world.skills[cast.skill].turns_user()) body.face(aim->location.position);
  body.vitals.last_skill = cast.skill;
  release(arena, body, cast.skill, *aim);
  if (body.state == BodyState::moving) body.facing = course;
}

void land_cast(const Arena& arena, Body& body) {
  const SkillRef ref = body.cast.skill;
  const SkillDef& skill = arena.now.world.skills[ref];
  Body* aim = aim_at_landing(arena, body, body.cast);
  if (!aim) {
    break_cast(arena.now, body);
    return;
  }
  body.cast.lands_at += skill.every_ticks;
  if (body.cast.lands_at > body.state_ends) {
    body.enter(BodyState::idle);
    body.vitals.last_skill = ref;
  }
  release(arena, body, ref, *aim);
}

}  // namespace

Refusal start_cast(const Moment& now, Spaces& spaces, Random& random, Body& body,
                   const intent::Cast& cast, const Body* target) {
  if (body.vitals.instant.skill) return Refusal::busy;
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
  begin(now, random, body, cast, *aim);
  if (body.state != BodyState::moving && skill.turns_user() &&
      is_known(now.world, body, target, skill.range_m))
    body.face(target->location.position);
  if (body.is_player() && skill.hostile() && aim != &body) body.target = aim->handle;
  return Refusal::none;
}

void land_casts(const Arena& arena) {
  for (Body& body : arena.bodies) {
    if (body.vitals.instant.skill) land_instant(arena, body);
    if (body.state == BodyState::casting && arena.now.tick >= body.cast.lands_at)
      land_cast(arena, body);
  }
}

void fall(const Moment& now, Body& body) {
  body.health = {0, now.time};
  body.enter(BodyState::dead, now.tick + now.world.kinds[body.kind].prowess.corpse_ticks);
  body.intent.reset();
  shed_statuses(now.world, body);
  forget_crimes(body);
  calm_down(body);
}

}  // namespace yonder::combat
