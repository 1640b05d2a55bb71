#include "sim/verbs/provoking.h"

#include <algorithm>
#include <vector>

#include "sim/combat/threat.h"
#include "sim/far/thinking.h"
#include "sim/senses/senses.h"
#include "sim/state/leash.h"
#include "sim/state/standing.h"
#include "sim/verbs/onlookers.h"

namespace yonder::verbs {
namespace {

// Who takes the blame for what the source does to `body`.
const Body& scapegoat_of(const SectorState& state, const Body& source, const Body& body) {
  const World& world = state.now.world;
  const Body* scapegoat = &source;
  for (const HeldStatus& held : source.vitals.statuses) {
    if (!world.statuses[held.status].traits.has(Trait::redirecting)) continue;
    const Body* giver = state.bodies.find(held.source);
    if (giver && giver->alive() && giver->location.map == body.location.map &&
        standing_of(world, body, *giver) != Standing::friendly)
      scapegoat = giver;
  }
  return *scapegoat;
}

void blame(SectorState& state, Body& body, const Body& source, float threat) {
  set_on(state.now, body, source);
  set_on(state.now, body, scapegoat_of(state, source, body), threat);
}

// A pack learns of an attack from its victim's table, and the dead have none.
void avenge(SectorState& state, Onlookers& onlookers, const Body& victim, const Body& killer) {
  for (Body* member : onlookers.pack_of(victim)) {
    Body& mate = *member;
    if (!mate.alive() || mate.state == BodyState::evading) continue;
    onlookers.note(mate);
    if (mate.threat.empty()) mate.engagement.fight.recruited = true;
    set_on(state.now, mate, killer);
    mate.engagement.fight.provoked_at = state.now.tick;
  }
}

void take_blow(SectorState& state, Body& victim, const Body& source, const Strike& strike) {
  const Moment& now = state.now;
  const float harm = static_cast<float>(strike.damage) + static_cast<float>(strike.absorbed);
  blame(state, victim, source, combat::threat_of(now.world, source, strike, harm));
  if (const Body* summoner = state.bodies.find(source.vitals.summoner))
    set_on(now, victim, *summoner);
  victim.engagement.fight.last_blow = now.tick;
  if (!strike.status) victim.engagement.fight.provoked_at = now.tick;
}

void deal_blow(SectorState& state, Body& source, const Body& victim, const Strike& strike) {
  // An arrow that lands after its archer has given up does not bring the archer back.
  if (source.threat.empty()) return;
  source.engagement.fight.last_blow = state.now.tick;
  if (strike.status) return;
  if (victim.alive()) set_on(state.now, source, victim);
  if (!is_sheltered_from(state.now.world, state.spaces, source, victim.location.position))
    source.engagement.fight.unreachable_since = 0;
}

void count_harm(SectorState& state, Onlookers& onlookers, Body& victim, Body& source,
                const Strike& strike) {
  if (&victim == &source || victim.state == BodyState::evading) return;
  deal_blow(state, source, victim, strike);
  if (!victim.alive()) {
    avenge(state, onlookers, victim, source);
  } else if (!victim.is_player()) {
    take_blow(state, victim, source, strike);
  } else if (source.is_player()) {
    const Tick until = state.now.tick + state.now.world.engagement.rivalry_ticks;
    combat::add_rival(victim, source.handle, until);
    combat::add_rival(source, victim.handle, until);
  }
}

// Players have no table to be put on, so whoever helps against one takes up the fight itself.
void take_up_quarrels(SectorState& state, Body& helper, const Body& helped) {
  const Moment& now = state.now;
  if (helper.is_player()) {
    for (const Rival& rival : helped.engagement.rivals)
      combat::add_rival(helper, rival.who, rival.until);
  } else if (helper.threat.empty() && !helped.threat.empty() && helper.alive() &&
             helper.state != BodyState::evading) {
    helper.engagement.fight.recruited = true;
  }
  for (const Threat& threat : helped.threat) {
    const Body* enemy = state.bodies.find(threat.who);
    const Percept* known = helped.recall(threat.who);
    if (!enemy || !known) continue;
    if (helper.is_player() && enemy->is_player())
      combat::add_rival(helper, threat.who, now.tick + now.world.engagement.rivalry_ticks);
    combat::add_threat(helper, threat.who, 0);
    senses::tell(helper, *known);
  }
  Fight& fight = helper.engagement.fight;
  if (!helper.threat.empty())
    fight.last_blow = std::max(fight.last_blow, helped.engagement.fight.last_blow);
}

void count_help(SectorState& state, Onlookers& onlookers, const Body& helped, Body& helper,
                const Strike& strike) {
  if (!helped.in_combat || helper.location.map != helped.location.map) return;
  const World& world = state.now.world;
  std::vector<Body*> angered = onlookers.enemies_of(helped);
  std::erase_if(angered, [&](const Body* body) {
    return &helper != &helped && standing_of(world, *body, helper) == Standing::friendly;
  });
  const float healing = static_cast<float>(strike.healing) * world.engagement.healing_threat;
  const float threat = combat::threat_of(world, helper, strike, healing);
  for (Body* body : angered) {
    onlookers.note(*body);
    // Someone who tends only themselves, out of sight, can still be lost.
    if (&helper == &helped && &scapegoat_of(state, helper, *body) == &helper)
      combat::add_threat(*body, helper.handle, threat / static_cast<float>(angered.size()));
    else
      blame(state, *body, helper, threat / static_cast<float>(angered.size()));
  }
  if (&helper != &helped) take_up_quarrels(state, helper, helped);
}

}  // namespace

void set_on(const Moment& now, Body& body, const Body& enemy, float threat) {
  combat::add_threat(body, enemy.handle, threat);
  if (threat_from(body, enemy.handle)) senses::reveal(now, body, enemy);
}

void turn_strikes_into_threat(SectorState& state) {
  const World& world = state.now.world;
  Onlookers onlookers(state);
  for (const Struck& struck : state.events.struck) {
    const Strike& strike = struck.strike;
    Body* target = state.bodies.find(struck.target);
    if (!target || strike.result == StrikeResult::launched) continue;
    const SkillThreat rules = combat::threat_rules_of(world, strike);
    if (rules.wipe) combat::wipe_threat(*target);
    if (Body* source = state.bodies.find(struck.source)) {
      // A player has no table to wipe.
      if (rules.wipe && struck.hostile && target->is_player()) combat::wipe_threat(*source);
      if (struck.hostile)
        count_harm(state, onlookers, *target, *source, strike);
      else
        count_help(state, onlookers, *target, *source, strike);
      onlookers.note(*source);
      onlookers.note(*target);
    }
    if (rules.reduce > 0) combat::reduce_threat(state.bodies, target->handle, rules.reduce);
    if (target->alive() && !target->is_player() && (strike.damage > 0 || strike.absorbed > 0))
      far::notify(world, *target, MindEvent::damaged);
  }
}

}  // namespace yonder::verbs
