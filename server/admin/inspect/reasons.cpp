#include <algorithm>
#include <utility>

#include "server/admin/inspect/answers.h"
#include "server/admin/inspect/brain.h"
#include "server/admin/inspect/wire.h"
#include "sim/combat/threat.h"
#include "sim/graph/language/expression.h"
#include "sim/inspect/brains.h"
#include "sim/inspect/choices.h"

namespace yonder::admin::inspection {
namespace {

static_assert(static_cast<int>(combat::TargetVerdict::less_threat) + 1 ==
              v1::TARGET_VERDICT_LESS_THREAT);
static_assert(static_cast<int>(combat::SkillVerdict::failed_chance) + 1 ==
              v1::SKILL_VERDICT_FAILED_CHANCE);

void add_choice(v1::TargetChoice& out, const SectorState& state, combat::TargetWeighing weighing) {
  out.set_tick(weighing.tick);
  out.set_summary(inspect::summary_of(state, weighing));
  if (weighing.chosen) fill(*out.mutable_chosen(), state, weighing.chosen);
  if (weighing.before) fill(*out.mutable_before(), state, weighing.before);
  std::ranges::stable_sort(weighing.contenders, {}, [](const combat::Contender& contender) {
    return std::pair(contender.verdict != combat::TargetVerdict::chosen, -contender.threat.amount);
  });
  for (const combat::Contender& contender : weighing.contenders) {
    v1::TargetCandidate& candidate = *out.add_candidates();
    fill(*candidate.mutable_threat(), state, contender.threat);
    candidate.set_verdict(static_cast<v1::TargetVerdict>(static_cast<int>(contender.verdict) + 1));
    candidate.set_reason(inspect::reason_for(state, weighing, contender));
    candidate.set_distance_m(contender.distance_m);
    candidate.set_margin(contender.margin);
    candidate.set_threat_needed(contender.needed);
  }
}

void add_candidate(v1::SkillCandidate& out, const SectorState& state,
                   const combat::Appraisal& appraisal) {
  const SkillDef& skill = state.now.world.skills[appraisal.skill];
  out.set_skill(skill.name);
  out.set_verdict(static_cast<v1::SkillVerdict>(static_cast<int>(appraisal.verdict) + 1));
  out.set_ready(appraisal.refusal == Refusal::none);
  out.set_ticks_left(appraisal.ticks_left);
  out.set_cost(skill.cost);
  if (skill.choice.wording) out.set_condition(fit_to_send(skill.choice.wording->text));
  out.set_condition_holds(appraisal.condition_holds);
  fill(*out.mutable_readings(), inspect::readings_of(state.now.world, appraisal));
  out.set_selector(
      selector_names(state.now.world).at(static_cast<std::size_t>(appraisal.selector)));
  if (appraisal.sought) fill(*out.mutable_aim(), state, appraisal.sought);
  out.set_distance_m(appraisal.distance_m);
  out.set_range_m(appraisal.range_m);
  out.set_priority(skill.choice.priority);
  out.set_weight(skill.choice.weight);
  out.set_chance(skill.choice.chance);
}

void add_choice(v1::SkillChoice& out, const SectorState& state, const Body& body,
                const combat::SkillWeighing& weighing) {
  out.set_tick(weighing.tick);
  out.set_summary(inspect::summary_of(state, body, weighing));
  if (weighing.chosen) out.set_chosen(state.now.world.skills[weighing.chosen].name);
  out.set_energy(weighing.energy);
  for (const combat::Appraisal& appraisal : weighing.appraisals) {
    v1::SkillCandidate& candidate = *out.add_candidates();
    add_candidate(candidate, state, appraisal);
    candidate.set_reason(fit_to_send(inspect::reason_for(state, body, weighing, appraisal)));
  }
}

}  // namespace

v1::ExplainTargetResponse explain_target(Visit& visit, const v1::ExplainTargetRequest& request) {
  const SectorState& state = visit.sector().state();
  const Body& body = chooser(visit, request.entity_id());
  v1::ExplainTargetResponse out;
  fill(*out.mutable_entity(), state, body.id);
  if (body.target) fill(*out.mutable_target(), state, body.target);
  add_choice(*out.mutable_now(), state, combat::weigh_targets(state.now, body));
  if (const combat::Reasons* kept = inspect::reasons_of(state, body.id); kept && kept->last_change)
    add_choice(*out.mutable_last_change(), state, *kept->last_change);
  return out;
}

v1::ExplainSkillsResponse explain_skills(Visit& visit, const v1::ExplainSkillsRequest& request) {
  const SectorState& state = visit.sector().state();
  const Body& body = chooser(visit, request.entity_id());
  v1::ExplainSkillsResponse out;
  fill(*out.mutable_entity(), state, body.id);
  add_choice(*out.mutable_now(), state, body, inspect::weigh_skills(state, body));
  if (const combat::Reasons* kept = inspect::reasons_of(state, body.id); kept && kept->last_skill)
    add_choice(*out.mutable_last_choice(), state, body, *kept->last_skill);
  const auto latest = std::ranges::max_element(body.vitals.uses, {}, &SkillUse::began);
  if (latest != body.vitals.uses.end() && latest->began != long_ago) {
    out.set_last_begun(state.now.world.skills[latest->skill].name);
    out.set_last_begun_tick(latest->began);
  }
  return out;
}

}  // namespace yonder::admin::inspection
