#include "sim/combat/threat.h"

#include <algorithm>

namespace yonder::combat {
namespace {

// Far above any fight's sum, and far enough below a float's end that no margin overflows.
constexpr float max_threat = 1e30F;

}  // namespace

SkillThreat threat_rules_of(const World& world, const Strike& strike) {
  if (!strike.skill) return {};
  const SkillThreat& threat = world.skills[strike.skill].threat;
  const bool landed = strike.result == StrikeResult::hit || strike.result == StrikeResult::critical;
  return landed && !strike.status ? threat : SkillThreat{.times = threat.times};
}

float threat_of(const World& world, const Body& source, const Strike& strike, float points) {
  const SkillThreat rules = threat_rules_of(world, strike);
  float threat = points * rules.times + rules.bonus;
  for (const HeldStatus& held : source.vitals.statuses)
    threat *= world.statuses[held.status].threat_times;
  return threat;
}

void add_threat(Body& body, BodyHandle who, float amount) {
  if (body.is_player() || !body.alive() || body.beaten || body.state == BodyState::evading ||
      who == body.handle)
    return;
  auto entry = std::ranges::find(body.threat, who, &Threat::who);
  if (entry == body.threat.end() && body.threat.size() < max_threats) {
    entry = body.threat.insert(entry, {who});
  } else if (entry == body.threat.end()) {
    entry = std::ranges::min_element(body.threat, {}, [&](const Threat& threat) {
      return std::pair(threat.who == body.target, threat.amount);
    });
    *entry = {who};
  }
  entry->amount = std::min(max_threat, entry->amount + amount);
}

void reduce_threat(Bodies& bodies, BodyHandle who, float fraction) {
  for (Body& body : bodies)
    for (Threat& threat : body.threat)
      if (threat.who == who) threat.amount *= 1 - fraction;
}

void wipe_threat(Body& body) {
  for (Threat& threat : body.threat) threat.amount = 0;
}

void add_rival(Body& player, BodyHandle who, Tick until) {
  std::vector<Rival>& rivals = player.engagement.rivals;
  if (!player.alive() || who == player.handle) return;
  if (const auto known = std::ranges::find(rivals, who, &Rival::who); known != rivals.end())
    known->until = std::max(known->until, until);
  else if (rivals.size() < max_threats)
    rivals.push_back({who, until});
  else
    *std::ranges::min_element(rivals, {}, &Rival::until) = {who, until};
}

void calm_down(Body& body) {
  body.threat.clear();
  body.target = {};
  body.engagement.fight = {};
  body.engagement.ended = 0;
  body.engagement.rivals.clear();
}

}  // namespace yonder::combat
