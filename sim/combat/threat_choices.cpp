// Picking somebody from a threat table.
#include <algorithm>
#include <utility>
#include <vector>

#include "sim/combat/reasons.h"
#include "sim/combat/threat.h"
#include "sim/state/standing.h"

namespace yonder::combat {
namespace {

// Not even a taunt draws it to somebody whom it cannot get at, while there is one whom it can.
std::pair<bool, Claim> rank_of(const Threat& threat) {
  return {threat.claim != Claim::unseen && threat.reach != Reach::none, threat.claim};
}

using Rank = std::pair<bool, Claim>;

// `less_threat` for one who is in the running. `held` is the target, if it is of the highest rank.
Contender size_up(const EngagementRules& rules, const Body& body, const Threat& threat,
                  Rank highest, const Threat* held) {
  if (threat.claim == Claim::unseen) return {threat, TargetVerdict::unseen};
  if (rank_of(threat).first != highest.first) return {threat, TargetVerdict::unreachable};
  if (threat.claim != highest.second) return {threat, TargetVerdict::lower_claim};
  const Percept* percept = body.recall(threat);
  if (!percept) return {threat, TargetVerdict::forgotten};
  if (!held || held == &threat) return {threat};
  const bool close = within(percept->position, body.location.position, rules.melee_m);
  const float margin = close ? rules.overtake_in_melee : rules.overtake_at_range;
  const float needed = held->amount * margin;
  return {
      .threat = threat,
      .verdict = threat.amount > needed ? TargetVerdict::less_threat : TargetVerdict::within_margin,
      .margin = margin,
      .needed = needed};
}

BodyHandle top_of(const EngagementRules& rules, const Body& body,
                  std::vector<Contender>* noted = nullptr) {
  if (body.threat.empty()) return {};
  const Rank highest = rank_of(std::ranges::max(body.threat, {}, rank_of));
  const Threat* held = threat_from(body, body.target);
  if (held && (rank_of(*held) != highest || held->claim == Claim::unseen)) held = nullptr;
  const Threat* best = held;
  for (const Threat& threat : body.threat) {
    const Contender contender = size_up(rules, body, threat, highest, held);
    if (contender.verdict == TargetVerdict::less_threat && (!best || threat.amount > best->amount))
      best = &threat;
    if (noted) noted->push_back(contender);
  }
  return best ? best->who : BodyHandle{};
}

struct Candidate {
  const Percept* percept = nullptr;
  float threat = 0;
  bool last_resort = false;
};

// Those in sight, and of them the immune and the controlled only if there are no others.
std::vector<Candidate> candidates(const Body& body, BodyHandle except, bool with_noticed,
                                  Purpose purpose) {
  std::vector<Candidate> found;
  for (const Percept& percept : body.memory) {
    if (!percept.in_sight || percept.who == except) continue;
    const Threat* threat = threat_from(body, percept.who);
    if (threat && threat->reach == Reach::none && purpose == Purpose::chase) continue;
    if (threat && threat->claim != Claim::unseen)
      found.push_back({&percept, threat->amount, threat->claim == Claim::last_resort});
    else if (!threat && with_noticed && percept.fair_game)
      found.push_back({&percept});
  }
  if (!std::ranges::all_of(found, &Candidate::last_resort))
    std::erase_if(found, [](const Candidate& candidate) { return candidate.last_resort; });
  return found;
}

BodyHandle most_hurt_ally(const Body& body) {
  float least = std::min(body.health_fraction(), 1.0F);
  BodyHandle who = least < 1 ? body.handle : BodyHandle{};
  for (const Percept& percept : body.memory) {
    if (!percept.ally || !percept.in_sight || percept.health >= least) continue;
    least = percept.health;
    who = percept.who;
  }
  return who;
}

// The candidate with the least is picked.
float score_of(const Body& body, const Candidate& candidate, Selector selector) {
  if (selector == Selector::second) return -candidate.threat;
  if (selector == Selector::weakest) return candidate.percept->health;
  const float distance_m = glm::distance(candidate.percept->position, body.location.position);
  return selector == Selector::nearest ? distance_m : -distance_m;
}

}  // namespace

void choose_target(const EngagementRules& rules, Body& body) {
  body.target = top_of(rules, body);
}

void single_out(const Moment& now, Body& body, BodyHandle enemy) {
  if (enemy && !body.in_combat) body.engagement.began = now.tick;
  if (enemy) add_threat(body, enemy, 0);
  body.engagement.fight.picked = enemy;
  for (Threat& threat : body.threat) {
    if (threat.claim == Claim::plain || threat.claim == Claim::picked)
      threat.claim = threat.who == enemy ? Claim::picked : Claim::plain;
  }
  choose_target(now.world.engagement, body);
}

TargetWeighing weigh_targets(const Moment& now, const Body& body) {
  TargetWeighing weighing{.tick = now.tick, .before = body.target};
  weighing.chosen = top_of(now.world.engagement, body, &weighing.contenders);
  for (Contender& contender : weighing.contenders) {
    if (contender.threat.who == weighing.chosen) contender.verdict = TargetVerdict::chosen;
    if (const Percept* percept = body.recall(contender.threat.who))
      contender.distance_m = glm::distance(percept->position, body.location.position);
  }
  return weighing;
}

void note_change_of_target(const Moment& now, const Body& body, Reasons& reasons) {
  TargetWeighing weighing = weigh_targets(now, body);
  if (weighing.chosen != weighing.before) reasons.last_change = std::move(weighing);
}

BodyHandle select(const Moment& now, const Body& body, Selector selector, Random& random,
                  Purpose purpose) {
  if (selector == Selector::self) return body.handle;
  if (selector == Selector::most_hurt_ally) return most_hurt_ally(body);
  const BodyHandle top = body.target ? body.target : top_of(now.world.engagement, body);
  if (selector == Selector::top) return top;

  const bool spares_top = selector == Selector::second || selector == Selector::not_top;
  const bool aggressive = now.world.kinds[body.kind].temper.disposition == Disposition::aggressive;
  const std::vector<Candidate> among = candidates(
      body, spares_top ? top : BodyHandle{}, aggressive && selector == Selector::nearest, purpose);
  if (among.empty()) {
    const bool cut_off = std::ranges::count(body.threat, Reach::none, &Threat::reach) > 0;
    return purpose == Purpose::chase && cut_off ? top : BodyHandle{};
  }
  if (selector == Selector::random || selector == Selector::not_top)
    return among[random.below(among.size())].percept->who;
  const auto score = [&](const Candidate& candidate) {
    return score_of(body, candidate, selector);
  };
  return std::ranges::min(among, {}, score).percept->who;
}

}  // namespace yonder::combat
