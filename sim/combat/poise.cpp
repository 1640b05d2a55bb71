#include "sim/combat/poise.h"

#include "sim/combat/casting.h"

namespace yonder::combat {

void unbalance(const Moment& now, Body& target, const SkillDef& skill) {
  const Immunities& immunities = now.world.kinds[target.kind].prowess.immunities;
  const bool falls = skill.knock_down_ticks > 0 && !immunities.knock_down;
  const bool staggers = skill.stagger_ticks > 0 && !immunities.stagger;
  if ((!falls && !staggers) || now.tick < target.vitals.steady_at) return;
  const bool braced =
      target.state == BodyState::casting && !now.world.skills[target.cast.skill].interruptible;
  if (braced && !falls) return;
  const Tick ticks = falls ? skill.knock_down_ticks : skill.stagger_ticks;
  break_cast(now, target);
  target.enter(falls ? BodyState::down : BodyState::staggered, now.tick + ticks);
  target.vitals.steady_at = now.tick + 2 * ticks;
}

void regain_footing(const Moment& now, Body& body) {
  if (body.reels() && now.tick >= body.state_ends) body.enter(BodyState::idle);
}

}  // namespace yonder::combat
