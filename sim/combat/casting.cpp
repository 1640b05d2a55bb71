#include "sim/combat/casting.h"

#include <algorithm>

namespace yonder::combat {

const SkillUse* last_use(const Body& body, SkillRef skill) {
  const auto found = std::ranges::find(body.vitals.uses, skill, &SkillUse::skill);
  return found == body.vitals.uses.end() ? nullptr : &*found;
}

SkillUse& use_of(Body& body, SkillRef skill) {
  const auto found = std::ranges::find(body.vitals.uses, skill, &SkillUse::skill);
  return found == body.vitals.uses.end() ? body.vitals.uses.emplace_back(SkillUse{skill}) : *found;
}

Refusal check_ready(const Moment& now, const Body& body, SkillRef skill, ItemRef item) {
  const World& world = now.world;
  const bool known = item ? world.skills.has(skill)
                          : std::ranges::count(world.kinds[body.kind].prowess.skills, skill) > 0;
  if (!known || world.skills[skill].trigger != Trigger::none) return Refusal::unknown_skill;
  const SkillDef& definition = world.skills[skill];
  if (body.vitals.traits.controlled() || is_silenced_for(world, body, skill, item) ||
      (definition.kind == SkillKind::dash && body.has(Trait::rooted)))
    return Refusal::controlled;
  if (const SkillUse* use = last_use(body, skill); use && now.tick < use->ready_at)
    return Refusal::on_cooldown;
  if (body.vitals.energy < definition.cost) return Refusal::no_energy;
  if (definition.kind == SkillKind::summon &&
      (body.is_minion() || body.vitals.minions >= definition.summons.limit))
    return Refusal::not_allowed;
  return Refusal::none;
}

bool is_silenced_for(const World& world, const Body& body, SkillRef skill, ItemRef item) {
  const std::vector<SkillRef>& skills = world.kinds[body.kind].prowess.skills;
  const bool basic = !skills.empty() && skills.front() == skill;
  return body.has(Trait::silenced) && world.skills[skill].silenceable.value_or(!basic && !item);
}

void put_off(const Moment& now, Body& body, SkillRef skill) {
  if (body.is_player()) return;
  SkillUse& use = use_of(body, skill);
  use.ready_at = std::max(use.ready_at, now.tick + now.world.skills[skill].retry_ticks);
}

void break_cast(const Moment& now, Body& body, Tick lock_ticks) {
  if (body.state != BodyState::casting) return;
  const SkillRef skill = body.cast.skill;
  body.enter(BodyState::idle);
  put_off(now, body, skill);
  SkillUse& use = use_of(body, skill);
  use.ready_at = std::max(use.ready_at, now.tick + lock_ticks);
}

void interrupt(const Moment& now, Body& body, Tick lock_ticks) {
  if (body.state == BodyState::casting && now.world.skills[body.cast.skill].interruptible &&
      !now.world.kinds[body.kind].prowess.immunities.interrupt)
    break_cast(now, body, lock_ticks);
}

}  // namespace yonder::combat
