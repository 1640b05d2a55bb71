#include "sim/combat/choosing.h"

#include <vector>

#include "sim/combat/casting.h"
#include "sim/combat/threat.h"
#include "sim/graph/language/value.h"

namespace yonder::combat {
namespace {

BodyHandle aim(const Mind& mind, const SkillDef& skill, Selector selector, BodyHandle foe,
               Random& random) {
  if (skill.self_only || selector == Selector::self) {
    if (!skill.hostile() || skill.kind == SkillKind::dash) return mind.self.handle;
    // It spreads from the user, and is wasted unless the foe is inside it.
    const bool circle = skill.shape.outline == Outline::circle;
    if (!in_reach(mind, foe, circle ? skill.shape.radius_m : skill.range_m)) return {};
    return circle ? mind.self.handle : foe;
  }
  const BodyHandle who =
      selector == Selector::top ? foe : select(mind.now, mind.self, selector, random);
  return who == mind.self.handle || in_reach(mind, who, skill.range_m) ? who : BodyHandle{};
}

bool is_ready(const Mind& mind, SkillRef skill) {
  return check_ready(mind.now, mind.self, skill) == Refusal::none;
}

bool would_waste_a_heal(const Mind& mind, const SkillDef& skill, BodyHandle who) {
  if (skill.kind != SkillKind::heal || skill.dispel > 0 || skill.shape.outline != Outline::single)
    return false;
  return (who == mind.self.handle ? mind.self.health_fraction() : mind.self.recall(who)->health) >=
         1;
}

std::optional<Choice> consider(const Mind& mind, SkillRef ref, BodyHandle foe) {
  const SkillDef& skill = mind.now.world.skills[ref];
  if (!is_ready(mind, ref) || !condition_holds(mind, skill)) return std::nullopt;
  const BodyHandle who = aim(mind, skill, skill.selector, foe, mind.random);
  if (!who || would_waste_a_heal(mind, skill, who)) return std::nullopt;
  return Choice{ref, who};
}

std::optional<Choice> best_skill(const Mind& mind, BodyHandle foe) {
  std::optional<Choice> best;
  std::int32_t priority = 0;
  float weights = 0;
  for (const SkillRef ref : mind.kind().prowess.skills) {
    const SkillChoice& rule = mind.now.world.skills[ref].choice;
    if (!rule.automatic || (best && rule.priority < priority)) continue;
    const std::optional<Choice> choice = consider(mind, ref, foe);
    if (!choice) continue;
    const bool outranks = !best || rule.priority > priority;
    priority = rule.priority;
    weights = outranks ? rule.weight : weights + rule.weight;
    // Each takes over with its share of the weights so far, which leaves all with their due.
    if (outranks || mind.random.unit() * weights < rule.weight) best = choice;
  }
  return best;
}

}  // namespace

bool condition_holds(const Mind& mind, const SkillDef& skill) {
  return !skill.choice.when || value_for(mind, *skill.choice.when) != 0;
}

bool in_reach(const Mind& mind, BodyHandle who, float range_m) {
  const Percept* percept = mind.self.recall(who);
  return percept && percept->in_sight &&
         within(mind.self.location.position, percept->position, range_m);
}

BodyHandle aim_named(const Mind& mind, SkillRef skill, Selector selector, Random& random) {
  if (!is_ready(mind, skill)) return {};
  const SkillDef& definition = mind.now.world.skills[skill];
  if (!mind.target() && (definition.self_only || selector == Selector::self))
    return mind.self.handle;
  return aim(mind, definition, selector, mind.self.target, random);
}

std::optional<Choice> choose_skill(Mind& mind, BodyHandle foe) {
  while (const std::optional<Choice> best = best_skill(mind, foe)) {
    const float chance = mind.now.world.skills[best->skill].choice.chance;
    if (chance >= 1 || mind.random.unit() < chance) return best;
    // Otherwise a chance would be worth more the more often a brain had a turn.
    put_off(mind.now, mind.self, best->skill);
  }
  return std::nullopt;
}

std::optional<Choice> choose_basic_attack(const Mind& mind, BodyHandle foe) {
  const SkillRef basic = mind.kind().prowess.skills.front();
  return mind.now.world.skills[basic].choice.automatic ? std::nullopt : consider(mind, basic, foe);
}

}  // namespace yonder::combat
