#include "sim/far/estimate/grudges.h"

#include <algorithm>

#include "sim/combat/evade.h"
#include "sim/combat/relations.h"
#include "sim/combat/threat.h"
#include "sim/movement/movement.h"
#include "sim/senses/senses.h"
#include "sim/state/standing.h"

namespace yonder::far {
namespace {

bool is_linked(const World& world, const Body& body) {
  return body.spawn && world.spawns[body.spawn].linked;
}

void recruit(Field& field, Body& helper, BodyHandle who) {
  const Body* enemy = field.skirmish.bodies.find(who);
  if (!enemy || !is_able(helper) || threat_from(helper, who)) return;
  if (helper.threat.empty()) {
    helper.engagement.fight.recruited = true;
    field.notify(helper, MindEvent::rallied);
  }
  set_on(field.skirmish, field.now, helper, *enemy);
}

void count_harm(Field& field, Body& victim, Body& source, const Strike& strike) {
  if (&victim == &source || victim.state == BodyState::evading) return;
  Skirmish& skirmish = field.skirmish;
  // One who kills with its first blow is never in combat.
  skirmish.part_of(victim).involved = skirmish.part_of(source).involved = true;
  if (!source.threat.empty()) {
    source.engagement.fight.last_blow = field.now.tick;
    if (!strike.status) set_on(skirmish, field.now, source, victim);
  }
  if (!victim.alive()) {
    for (Body& mate : skirmish.bodies)
      if (is_linked(field.world, victim) && mate.spawn == victim.spawn)
        recruit(field, mate, source.handle);
    return;
  }
  const float harm = static_cast<float>(strike.damage) + static_cast<float>(strike.absorbed);
  set_on(skirmish, field.now, victim, source, combat::threat_of(field.world, source, strike, harm));
  if (const Body* summoner = skirmish.bodies.find(source.vitals.summoner))
    set_on(skirmish, field.now, victim, *summoner);
  victim.engagement.fight.last_blow = field.now.tick;
  if (!strike.status) victim.engagement.fight.provoked_at = field.now.tick;
  if (harm > 0) field.notify(victim, MindEvent::damaged);
  // Near, each blow starts a scenario's flight afresh, which halts it until its next turn.
  if (skirmish.part_of(victim).flees_until != 0 && victim.state == BodyState::moving)
    victim.enter(BodyState::idle);
  share_enemies(field, victim);
}

void count_help(Field& field, const Body& helped, Body& helper, const Strike& strike) {
  Skirmish& skirmish = field.skirmish;
  const auto is_angered = [&](const Body& body) { return threat_from(body, helped.handle); };
  const auto angered = static_cast<float>(std::ranges::count_if(skirmish.bodies, is_angered));
  const float healing = static_cast<float>(strike.healing) * field.world.engagement.healing_threat;
  const float threat = combat::threat_of(field.world, helper, strike, healing);
  for (Body& body : skirmish.bodies)
    if (is_angered(body)) set_on(skirmish, field.now, body, helper, threat / angered);
  if (&helper == &helped) return;
  for (const Threat& enemy : helped.threat) recruit(field, helper, enemy.who);
  Tick& last_blow = helper.engagement.fight.last_blow;
  if (!helper.threat.empty()) last_blow = std::max(last_blow, helped.engagement.fight.last_blow);
}

}  // namespace

void set_on(Skirmish& skirmish, const Moment& now, Body& body, const Body& enemy, float threat) {
  if (!is_able(body) || !is_able(enemy) || &body == &enemy) return;
  if (threat > 0 || !threat_from(body, enemy.handle)) skirmish.rouse(body, now.tick);
  combat::add_threat(body, enemy.handle, threat);
  senses::reveal(now, body, enemy);
}

void share_enemies(Field& field, Body& body) {
  const bool linked = is_linked(field.world, body);
  if (body.threat.empty() || (!linked && body.vitals.minions == 0)) return;
  const Fight& own = body.engagement.fight;
  for (Body& mate : field.skirmish.bodies) {
    const bool of_its_pack = linked && mate.spawn == body.spawn;
    if (&mate == &body || (!of_its_pack && mate.vitals.summoner != body.handle)) continue;
    for (const Threat& enemy : body.threat) recruit(field, mate, enemy.who);
    if (!of_its_pack || mate.threat.empty()) continue;
    Fight& theirs = mate.engagement.fight;
    theirs.provoked_at = std::max(theirs.provoked_at, own.provoked_at);
    theirs.last_blow = std::max(theirs.last_blow, own.last_blow);
  }
}

void give_up(Field& field, const Body& body) {
  for (Body& each : field.skirmish.bodies) {
    const bool of_its_pack = is_linked(field.world, body) && each.spawn == body.spawn;
    if (!is_able(each) || (&each != &body && !of_its_pack)) continue;
    each.intent.reset();
    movement::start(field.now, field.spaces, each, intent::GoTo{each.home});
    combat::start_evade(field.now, each);
    const float seconds = glm::distance(each.location.position, each.home) / each.motion.m_per_s;
    if (seconds < static_cast<float>(each.state_ends - field.now.tick) * tick_seconds)
      each.state_ends = field.now.tick + ticks_in(seconds);
  }
  field.skirmish.rouse_all();
}

void answer_call(Field& field, Body& caller) {
  Fight& fight = caller.engagement.fight;
  if (fight.call_heard_at == 0 || field.now.tick < fight.call_heard_at) return;
  fight.call_heard_at = 0;
  const Body* enemy = field.skirmish.bodies.find(
      combat::select(field.now, caller, Selector::top, field.skirmish.random));
  if (!enemy) return;
  const float help_m = field.world.kinds[caller.kind].temper.help_m;
  for (Body& helper : field.skirmish.bodies) {
    if (would_help(field.world, helper) && !field.skirmish.part_of(helper).heedless &&
        within(helper.location.position, fight.called_from, help_m) &&
        standing_of(field.world, helper, caller) == Standing::friendly &&
        combat::may_harm(field.world, field.spaces, helper, *enemy))
      recruit(field, helper, enemy->handle);
  }
}

void count_strikes(Field& field) {
  Bodies& bodies = field.skirmish.bodies;
  for (const Struck& struck : field.events.struck) {
    const Strike& strike = struck.strike;
    Body* target = bodies.find(struck.target);
    Body* source = bodies.find(struck.source);
    if (!target || !source || strike.result == StrikeResult::launched) continue;
    field.skirmish.rouse(*target, field.now.tick);
    const SkillThreat rules = combat::threat_rules_of(field.world, strike);
    if (rules.wipe) combat::wipe_threat(*target);
    if (struck.hostile)
      count_harm(field, *target, *source, strike);
    else if (target->in_combat)
      count_help(field, *target, *source, strike);
    if (rules.reduce > 0) combat::reduce_threat(bodies, struck.target, rules.reduce);
  }
}

}  // namespace yonder::far
