#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/far/incidents.h"
#include "sim/inspect/choices.h"

namespace yonder::inspect {
namespace {

using combat::Contender;
using combat::TargetVerdict;
using combat::TargetWeighing;

const Contender* row_of(const TargetWeighing& weighing, BodyHandle who) {
  const auto found = std::ranges::find(weighing.contenders, who,
                                       [](const Contender& row) { return row.threat.who; });
  return found == weighing.contenders.end() ? nullptr : &*found;
}

bool has_any(const TargetWeighing& weighing, TargetVerdict verdict) {
  return std::ranges::count(weighing.contenders, verdict, &Contender::verdict) > 0;
}

std::string margin_of(const SectorState& state, const TargetWeighing& weighing,
                      const Contender& contender) {
  const bool close = contender.distance_m <= state.now.world.engagement.melee_m;
  return fmt::format("the {:.1f} needed to overtake {} ({:.0f}% of theirs, {})", contender.needed,
                     name_of(state, weighing.before), contender.margin * 100,
                     close ? "in melee" : "at range");
}

std::string why_chosen(const SectorState& state, const TargetWeighing& weighing,
                       const Contender& chosen) {
  const float amount = chosen.threat.amount;
  if (weighing.contenders.size() == 1) return "they are its only enemy";
  if (chosen.threat.claim == Claim::picked)
    return "a selector, its squad or its patron has picked them, which beats any threat";
  if (chosen.threat.claim == Claim::taunt) return "they have taunted it, which beats any threat";
  if (chosen.threat.claim == Claim::fixation)
    return "it is fixated on them, which beats even a taunt";
  if (chosen.margin > 0)
    return fmt::format("their threat of {:.1f} passes {}", amount,
                       margin_of(state, weighing, chosen));
  if (has_any(weighing, TargetVerdict::within_margin))
    return fmt::format(
        "they are its target, and nobody passes their threat of {:.1f} by the margin", amount);
  if (has_any(weighing, TargetVerdict::less_threat))
    return fmt::format("their threat of {:.1f} is the highest of those whom it can go for", amount);
  return "every other enemy is passed over, whatever their threat";
}

std::string why_outclaimed(const SectorState& state, const TargetWeighing& weighing,
                           const Contender& contender) {
  const Contender* chosen = row_of(weighing, weighing.chosen);
  const std::string other = chosen ? name_of(state, weighing.chosen) : "another";
  if (chosen && chosen->threat.claim == Claim::fixation) return "it is fixated on " + other;
  if (contender.threat.claim == Claim::last_resort)
    return fmt::format("they are immune, stunned or feared, and so a last resort while it has {}",
                       other);
  return other + (chosen && chosen->threat.claim == Claim::picked ? " has been picked for it"
                                                                  : " has taunted it");
}

}  // namespace

const combat::Reasons* reasons_of(const SectorState& state, RecordId who) {
  const auto found = state.reasons.find(who);
  return found == state.reasons.end() ? nullptr : found->second.get();
}

std::string name_of(const SectorState& state, BodyHandle who) {
  const Body* body = state.bodies.find(who);
  return body ? std::string(far::name_if_here(state, body->id)) : "somebody who has gone";
}

std::string_view to_string(Claim claim) {
  constexpr std::array names{"unseen", "last_resort", "plain", "picked", "taunt", "fixation"};
  return names.at(static_cast<std::size_t>(claim));
}

std::string_view to_string(Reach reach) {
  constexpr std::array names{"open", "sheltered", "none"};
  return names.at(static_cast<std::size_t>(reach));
}

std::string summary_of(const SectorState& state, const TargetWeighing& weighing) {
  const Contender* chosen = row_of(weighing, weighing.chosen);
  if (!chosen) {
    return weighing.contenders.empty()
               ? "It has no target: nobody is on its threat table."
               : "It has no target: it can go for nobody on its threat table.";
  }
  const std::string name = name_of(state, weighing.chosen);
  const std::string why = why_chosen(state, weighing, *chosen);
  if (weighing.before == weighing.chosen) return fmt::format("It keeps to {}: {}.", name, why);
  if (!weighing.before) return fmt::format("It goes for {}: {}.", name, why);
  return fmt::format("It turns from {} to {}: {}.", name_of(state, weighing.before), name, why);
}

std::string reason_for(const SectorState& state, const TargetWeighing& weighing,
                       const Contender& contender) {
  const float amount = contender.threat.amount;
  switch (contender.verdict) {
    case TargetVerdict::chosen: return why_chosen(state, weighing, contender);
    case TargetVerdict::unseen: return "they are stealthed, or feigning death";
    case TargetVerdict::unreachable: return "it has no way to them, and has one to another";
    case TargetVerdict::lower_claim: return why_outclaimed(state, weighing, contender);
    case TargetVerdict::forgotten: return "it no longer remembers them";
    case TargetVerdict::within_margin:
      return fmt::format("their threat of {:.1f} does not pass {}", amount,
                         margin_of(state, weighing, contender));
    case TargetVerdict::less_threat: break;
  }
  const Contender* chosen = row_of(weighing, weighing.chosen);
  return fmt::format("their threat of {:.1f} does not pass {}'s {:.1f}", amount,
                     name_of(state, weighing.chosen), chosen ? chosen->threat.amount : 0);
}

}  // namespace yonder::inspect
