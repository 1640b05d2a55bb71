#include "sim/combat/choosing.h"

#include <algorithm>
#include <vector>

#include "sim/combat/casting.h"
#include "sim/combat/reasons.h"
#include "sim/combat/selecting.h"
#include "sim/combat/shapes.h"
#include "sim/graph/language/value.h"

namespace yonder::combat {
namespace {

struct Aim {
  BodyHandle at;      // nobody when it cannot be aimed
  BodyHandle sought;  // who must be in range
  float range_m = 0;
};

// A skill with hit volumes waits until they would land as its user stands. A basic attack cannot
// wait, since nothing else would turn its user to the target.
bool would_land(const Mind& mind, const SkillDef& skill, BodyHandle who, float range_m) {
  if (!in_reach(mind, who, range_m)) return false;
  if (!skill.sweep) return true;
  const std::vector<SkillRef>& skills = mind.kind().prowess.skills;
  const bool is_basic = !skills.empty() && &mind.now.world.skills[skills.front()] == &skill;
  return (is_basic && skill.turns_user()) ||
         lies_in_shape(mind.self, skill, mind.self.recall(who)->position);
}

Aim aim(const Mind& mind, const SkillDef& skill, Selector selector, BodyHandle foe,
        Random& random) {
  const BodyHandle self = mind.self.handle;
  if (skill.self_only || selector == Selector::self) {
    if (!skill.hostile() || skill.kind == SkillKind::dash) return {self, self, skill.range_m};
    // It spreads from the user, and is wasted unless the foe is inside it.
    const bool circle = skill.shape.outline == Outline::circle;
    const float range_m = circle ? skill.shape.radius_m : skill.range_m;
    if (!would_land(mind, skill, foe, range_m)) return {{}, foe, range_m};
    return {circle ? self : foe, foe, range_m};
  }
  const BodyHandle who = selector == Selector::top ? foe : select(mind, selector, random);
  const bool reaches = who == self || would_land(mind, skill, who, skill.range_m);
  return {reaches ? who : BodyHandle{}, who, skill.range_m};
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

struct Finding {
  SkillVerdict verdict = SkillVerdict::chosen;  // as far as the skill itself goes
  std::optional<Aim> aimed;                     // unless it was ruled out before that

  bool usable() const { return verdict == SkillVerdict::chosen; }
};

Finding examine(const Mind& mind, SkillRef ref, BodyHandle foe, Random& random) {
  const SkillDef& skill = mind.now.world.skills[ref];
  if (!is_ready(mind, ref)) return {SkillVerdict::not_ready};
  if (!condition_holds(mind, skill)) return {SkillVerdict::condition_fails};
  const Aim aimed = aim(mind, skill, skill.selector, foe, random);
  if (!aimed.at) return {aimed.sought ? SkillVerdict::out_of_reach : SkillVerdict::no_aim, aimed};
  if (would_waste_a_heal(mind, skill, aimed.at)) return {SkillVerdict::not_needed, aimed};
  return {SkillVerdict::chosen, aimed};
}

// What the choice had no need to work out is worked out with a copy of the dice.
Appraisal appraise(const Mind& mind, SkillRef ref, BodyHandle foe, const Finding& finding) {
  const SkillDef& skill = mind.now.world.skills[ref];
  Random dice = mind.random;
  const Aim aimed = finding.aimed ? *finding.aimed : aim(mind, skill, skill.selector, foe, dice);
  const SkillUse* use = last_use(mind.self, ref);
  const Percept* percept = mind.self.recall(aimed.sought);
  Appraisal appraisal{.skill = ref,
                      .verdict = finding.verdict,
                      .refusal = check_ready(mind.now, mind.self, ref),
                      .ticks_left = use ? std::max<Tick>(use->ready_at - mind.now.tick, 0) : 0,
                      .condition_holds = condition_holds(mind, skill),
                      .selector = skill.selector,
                      .sought = aimed.sought,
                      .in_sight = percept ? percept->in_sight : aimed.sought == mind.self.handle,
                      .distance_m = percept ? mind.distance_to(percept->position) : 0,
                      .range_m = aimed.range_m};
  if (!skill.choice.wording) return appraisal;
  appraisal.readings.reserve(skill.choice.wording->readings.size());
  for (const graph::Wording::Reading& reading : skill.choice.wording->readings)
    appraisal.readings.push_back(value_for(mind, reading.fact));
  return appraisal;
}

// One that has failed its chance is put off, and would next be noted as merely not ready.
void note(const Mind& mind, SkillRef ref, BodyHandle foe, const Finding& finding) {
  std::vector<Appraisal>& noted = mind.reasons->latest.appraisals;
  const auto known = std::ranges::find(noted, ref, &Appraisal::skill);
  if (known == noted.end())
    noted.push_back(appraise(mind, ref, foe, finding));
  else if (known->verdict != SkillVerdict::failed_chance || finding.usable())
    *known = appraise(mind, ref, foe, finding);
}

void note_passed_over(const Mind& mind, SkillRef ref, BodyHandle foe) {
  Random dice = mind.random;
  Finding finding = examine(mind, ref, foe, dice);
  if (!mind.now.world.skills[ref].choice.automatic)
    finding.verdict = SkillVerdict::not_automatic;
  else if (finding.usable())
    finding.verdict = SkillVerdict::outranked;
  note(mind, ref, foe, finding);
}

void begin_weighing(const Mind& mind) {
  if (mind.reasons)
    mind.reasons->latest = {.tick = mind.now.tick, .energy = mind.self.vitals.energy};
}

Choice conclude(const Mind& mind, Choice choice) {
  if (!mind.reasons) return choice;
  const Catalog<SkillDef>& skills = mind.now.world.skills;
  SkillWeighing& weighing = mind.reasons->latest;
  weighing.chosen = choice.skill;
  for (Appraisal& other : weighing.appraisals) {
    if (other.verdict != SkillVerdict::chosen || other.skill == choice.skill) continue;
    const bool equal = skills[other.skill].choice.priority == skills[choice.skill].choice.priority;
    other.verdict = equal ? SkillVerdict::lost_draw : SkillVerdict::outranked;
  }
  mind.reasons->last_skill = weighing;
  return choice;
}

std::optional<Choice> consider(const Mind& mind, SkillRef ref, BodyHandle foe) {
  const Finding finding = examine(mind, ref, foe, mind.random);
  if (mind.reasons) note(mind, ref, foe, finding);
  if (!finding.usable() || !finding.aimed) return std::nullopt;
  return Choice{ref, finding.aimed->at};
}

std::optional<Choice> best_skill(const Mind& mind, BodyHandle foe) {
  std::optional<Choice> best;
  std::int32_t priority = 0;
  float weights = 0;
  for (const SkillRef ref : mind.kind().prowess.skills) {
    const SkillChoice& rule = mind.now.world.skills[ref].choice;
    if (!rule.automatic || (best && rule.priority < priority)) {
      if (mind.reasons) note_passed_over(mind, ref, foe);
      continue;
    }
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

Aim aim_if_ready(const Mind& mind, SkillRef skill, Selector selector, Random& random) {
  if (!is_ready(mind, skill)) return {};
  const SkillDef& definition = mind.now.world.skills[skill];
  if (!mind.target() && (definition.self_only || selector == Selector::self))
    return {mind.self.handle, mind.self.handle, definition.range_m};
  return aim(mind, definition, selector, mind.self.target, random);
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
  return aim_if_ready(mind, skill, selector, random).at;
}

std::optional<Choice> choose_named(const Mind& mind, SkillRef skill, Selector selector) {
  const Aim aimed = aim_if_ready(mind, skill, selector, mind.random);
  if (!aimed.at) return std::nullopt;
  if (mind.reasons) {
    begin_weighing(mind);
    note(mind, skill, mind.self.target, {SkillVerdict::chosen, aimed});
    mind.reasons->latest.named = true;
    mind.reasons->latest.appraisals.front().selector = selector;
  }
  return conclude(mind, {skill, aimed.at});
}

std::optional<Choice> choose_skill(Mind& mind, BodyHandle foe) {
  begin_weighing(mind);
  while (const std::optional<Choice> best = best_skill(mind, foe)) {
    const float chance = mind.now.world.skills[best->skill].choice.chance;
    if (chance >= 1 || mind.random.unit() < chance) return conclude(mind, *best);
    if (mind.reasons) {
      std::ranges::find(mind.reasons->latest.appraisals, best->skill, &Appraisal::skill)->verdict =
          SkillVerdict::failed_chance;
    }
    // Otherwise a chance would be worth more the more often a brain had a turn.
    put_off(mind.now, mind.self, best->skill);
  }
  return std::nullopt;
}

std::optional<Choice> choose_attack(Mind& mind, BodyHandle foe) {
  if (const std::optional<Choice> choice = choose_skill(mind, foe)) return choice;
  const std::vector<SkillRef>& skills = mind.kind().prowess.skills;
  if (skills.empty() || mind.now.world.skills[skills.front()].choice.automatic) return std::nullopt;
  const std::optional<Choice> basic = consider(mind, skills.front(), foe);
  return basic ? std::optional(conclude(mind, *basic)) : std::nullopt;
}

}  // namespace yonder::combat
