#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/combat/choosing.h"
#include "sim/graph/language/expression.h"
#include "sim/inspect/choices.h"
#include "sim/inspect/understudy.h"

namespace yonder::inspect {
namespace {

using combat::Appraisal;
using combat::SkillVerdict;
using combat::SkillWeighing;

bool is_basic(const World& world, const Body& body, SkillRef skill) {
  const std::vector<SkillRef>& skills = world.kinds[body.kind].prowess.skills;
  return !skills.empty() && skills.front() == skill && !world.skills[skill].choice.automatic;
}

// Facts give a vast number for "never" and "nowhere", and all the digits of a float for the rest.
std::string spell_roughly(const World& world, float value, const graph::ValueType& type) {
  if (value >= graph::max_magnitude / 2) return "without limit";
  if (type.type == graph::Type::fraction) return fmt::format("{:.4g}%", value * 100);
  if (type.type == graph::Type::number) return fmt::format("{:.5g}", value);
  return graph::spell(value, type, world.commons().sets);
}

std::string why_not_ready(const SkillDef& skill, const SkillWeighing& weighing,
                          const Appraisal& appraisal) {
  switch (appraisal.refusal) {
    case Refusal::on_cooldown:
      return fmt::format("it is not ready for another {:.2f} s",
                         static_cast<double>(appraisal.ticks_left) / ticks_per_second);
    case Refusal::no_energy:
      return fmt::format("it costs {:g} energy, and there is {:.1f}", skill.cost, weighing.energy);
    case Refusal::controlled: return "its user is stunned, feared, silenced or rooted";
    case Refusal::not_allowed: return "its user is a minion, or has all the minions that it may";
    default: return "only its trigger sets it off";
  }
}

std::string why_condition_fails(const World& world, const Appraisal& appraisal) {
  const auto& wording = world.skills[appraisal.skill].choice.wording;
  std::string text = fmt::format("its condition '{}' is false", wording ? wording->text : "");
  std::string_view joint = ": ";
  for (const auto& [fact, value] : readings_of(world, appraisal))
    text += fmt::format("{}{} is {}", std::exchange(joint, ", "), fact, value);
  return text;
}

std::string why_out_of_reach(const SectorState& state, const Appraisal& appraisal) {
  const std::string name = name_of(state, appraisal.sought);
  if (!appraisal.in_sight) return name + " is out of sight";
  return fmt::format("{} is {:.1f} m away, and it reaches {:g} m", name, appraisal.distance_m,
                     appraisal.range_m);
}

float weights_in_draw(const World& world, const SkillWeighing& weighing) {
  float weights = world.skills[weighing.chosen].choice.weight;
  for (const Appraisal& appraisal : weighing.appraisals)
    if (appraisal.verdict == SkillVerdict::lost_draw)
      weights += world.skills[appraisal.skill].choice.weight;
  return weights;
}

std::string why_chosen(const World& world, const Body& body, const SkillWeighing& weighing) {
  const SkillChoice& rule = world.skills[weighing.chosen].choice;
  if (weighing.named) return "its graph names it";
  if (is_basic(world, body, weighing.chosen))
    return "it is the basic attack, and no other skill can be used";
  if (std::ranges::count(weighing.appraisals, SkillVerdict::lost_draw, &Appraisal::verdict) > 0) {
    return fmt::format("it won the lots at priority {}, with a weight of {:g} in {:g}",
                       rule.priority, rule.weight, weights_in_draw(world, weighing));
  }
  return fmt::format("its priority of {} is the highest of those that can be used", rule.priority);
}

}  // namespace

SkillWeighing weigh_skills(const SectorState& state, const Body& body) {
  Understudy understudy(state, body);
  combat::choose_attack(understudy.mind, body.target);
  return std::move(understudy.reasons.latest);
}

std::vector<graph::Argument> readings_of(const World& world, const Appraisal& appraisal) {
  std::vector<graph::Argument> readings;
  readings.reserve(appraisal.readings.size());
  for (std::size_t at = 0; at < appraisal.readings.size(); ++at) {
    const auto& [text, fact] = world.skills[appraisal.skill].choice.wording->readings.at(at);
    readings.push_back({text, spell_roughly(world, appraisal.readings[at], fact.type)});
  }
  return readings;
}

std::string summary_of(const SectorState& state, const Body& body, const SkillWeighing& weighing) {
  const World& world = state.now.world;
  if (weighing.appraisals.empty()) return "It has no skills.";
  if (!weighing.chosen) return "It can use none of its skills.";
  const auto chosen = std::ranges::find(weighing.appraisals, weighing.chosen, &Appraisal::skill);
  return fmt::format("It chooses {} on {}: {}.", world.skills[weighing.chosen].name,
                     chosen->sought == body.handle ? "itself" : name_of(state, chosen->sought),
                     why_chosen(world, body, weighing));
}

std::string reason_for(const SectorState& state, const Body& body, const SkillWeighing& weighing,
                       const Appraisal& appraisal) {
  const World& world = state.now.world;
  const SkillDef& skill = world.skills[appraisal.skill];
  switch (appraisal.verdict) {
    case SkillVerdict::chosen: return why_chosen(world, body, weighing);
    case SkillVerdict::not_ready: return why_not_ready(skill, weighing, appraisal);
    case SkillVerdict::condition_fails: return why_condition_fails(world, appraisal);
    case SkillVerdict::no_aim:
      return appraisal.selector == Selector::top || appraisal.selector == Selector::self ||
                     skill.self_only
                 ? "its user has no target"
                 : fmt::format(
                       "'{}' picks nobody",
                       selector_names(world).at(static_cast<std::size_t>(appraisal.selector)));
    case SkillVerdict::out_of_reach: return why_out_of_reach(state, appraisal);
    case SkillVerdict::not_needed: return name_of(state, appraisal.sought) + " needs no healing";
    case SkillVerdict::outranked:
      return fmt::format("it could be used, but its priority of {} is not the highest",
                         skill.choice.priority);
    case SkillVerdict::lost_draw:
      return fmt::format("it lost the lots to {}, with a weight of {:g} in {:g}",
                         world.skills[weighing.chosen].name, skill.choice.weight,
                         weights_in_draw(world, weighing));
    case SkillVerdict::failed_chance:
      return fmt::format("it won, but failed its chance of {:g}%", skill.choice.chance * 100);
    case SkillVerdict::not_automatic: break;
  }
  if (skill.trigger != Trigger::none) return "only its trigger sets it off";
  return is_basic(world, body, appraisal.skill)
             ? "it is the basic attack, for when no other skill can be used"
             : "it is not automatic, so only a graph that names it uses it";
}

}  // namespace yonder::inspect
