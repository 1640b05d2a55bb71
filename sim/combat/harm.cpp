#include "sim/combat/harm.h"

#include <algorithm>
#include <cmath>

#include "sim/combat/crimes.h"
#include "sim/combat/statuses.h"
#include "sim/combat/threat.h"

namespace yonder::combat {
namespace {

// A full list gives up its least, and only for more than that.
void contribute(Body& victim, RecordId who, float damage) {
  if (!who || damage <= 0) return;
  std::vector<Contribution>& all = victim.contributions;
  if (const auto known = std::ranges::find(all, who, &Contribution::who); known != all.end()) {
    known->damage += damage;
  } else if (all.size() < max_contributions) {
    all.push_back({who, damage});
  } else if (const auto least = std::ranges::min_element(all, {}, &Contribution::damage);
             least->damage < damage) {
    *least = {who, damage};
  }
}

// In whole points, so that a shield's fractions never reach health.
float drain_shield(Vitals& vitals, float damage) {
  const float taken = std::min(std::floor(vitals.shield), damage);
  vitals.shield = taken < damage ? 0 : vitals.shield - taken;
  return damage - taken;
}

void yield(const World& world, Body& body) {
  body.beaten = true;
  body.enter(BodyState::idle);
  body.intent.reset();
  shed_statuses(world, body);
  calm_down(body);
}

}  // namespace

RecordId credit_for(const Bodies& bodies, const Body& body) {
  const Body* summoner = bodies.find(body.vitals.summoner);
  return summoner && summoner->is_player() ? summoner->id : body.id;
}

bool is_beyond_harm(const Body& body) {
  return body.state == BodyState::evading || body.beaten || body.has(Trait::immune);
}

void report(const Arena& arena, const Body& target, const Blow& blow, bool hostile) {
  if (hostile) judge_blow(arena, blow, target.handle);
  arena.events.struck.push_back(
      {target.handle, blow.source, blow.strike, target.location, hostile});
}

void harm(const Arena& arena, Body& victim, Blow blow, float damage) {
  const Moment& now = arena.now;
  if (damage > 0) {
    float through = drain_shield(victim.vitals, absorb(now.world, victim, damage));
    blow.strike.damage = static_cast<std::int32_t>(through);
    blow.strike.absorbed = static_cast<std::int32_t>(damage - through);
    const bool beats = victim.spared && through >= victim.health.points;
    if (victim.spared) through = std::clamp(victim.health.points - 1, 0.0F, through);
    contribute(victim, blow.credit, std::min(through, victim.health.points));
    victim.health = {std::max(victim.health.points - through, 0.0F), now.time};
    victim.vitals.harmed_at = now.tick;
    break_statuses(now.world, victim, &Breaks::damage);
    if (!victim.health.alive()) victim.enter(BodyState::dead);
    if (beats) yield(now.world, victim);
  }
  arena.events.damaged.push_back({.victim = victim.handle,
                                  .attacker = blow.source,
                                  .strike = blow.strike,
                                  .where = victim.location,
                                  .fatal = !victim.alive(),
                                  .credit = blow.credit});
  report(arena, victim, blow, /*hostile=*/true);
}

void heal(const Arena& arena, Body& target, Blow blow, float healing) {
  const float points = std::min(target.health.points + healing, target.full_health());
  blow.strike.healing = static_cast<std::int32_t>(std::round(points - target.health.points));
  target.health.points = points;
  report(arena, target, blow, /*hostile=*/false);
}

}  // namespace yonder::combat
