// What each tick does to threat tables, and what follows from them.
#include <algorithm>
#include <ranges>

#include "sim/combat/health.h"
#include "sim/combat/threat.h"
#include "sim/core/lookahead.h"
#include "sim/state/leash.h"
#include "sim/state/standing.h"

namespace yonder::combat {
namespace {

// Long enough for several of its brain's turns.
constexpr Tick fight_over_ticks = ticks_per_second;
constexpr float least_threat = 0.001F;

bool can_be_fought(const Body& body, const Body* other) {
  return other && other->alive() && !other->beaten && other->state != BodyState::evading &&
         other->location.map == body.location.map;
}

// The latest giver of a status with that trait, among those whom it can go for.
void promote_giver(const World& world, Body& body, Trait trait, Claim claim) {
  if (!body.has(trait)) return;
  for (const HeldStatus& held : std::views::reverse(body.vitals.statuses)) {
    if (!world.statuses[held.status].traits.has(trait)) continue;
    const auto entry = std::ranges::find(body.threat, held.source, &Threat::who);
    if (entry == body.threat.end() || entry->claim == Claim::unseen) continue;
    entry->claim = claim;
    return;
  }
}

Claim claim_of(const Body& enemy) {
  if (enemy.vitals.traits.unseen()) return Claim::unseen;
  const bool poor_target = enemy.has(Trait::immune) || enemy.vitals.traits.controlled();
  return poor_target ? Claim::last_resort : Claim::plain;
}

// Strikes off whomever it cannot fight or has forgotten, and ranks the rest.
void rank(const Moment& now, const Bodies& bodies, Body& body) {
  auto kept = body.threat.begin();
  for (Threat& threat : body.threat) {
    const Body* enemy = bodies.find(threat.who);
    if (!can_be_fought(body, enemy) || !body.recall(threat)) continue;
    threat.claim = claim_of(*enemy);
    if (threat.claim == Claim::plain && threat.who == body.engagement.fight.picked)
      threat.claim = Claim::picked;
    *kept++ = threat;
  }
  body.threat.erase(kept, body.threat.end());
  promote_giver(now.world, body, Trait::taunted, Claim::taunt);
  promote_giver(now.world, body, Trait::fixated, Claim::fixation);
}

void decay(const Moment& now, Body& body) {
  const float lost = now.world.kinds[body.kind].temper.threat_decay_per_s;
  const Tick fought = now.tick - body.engagement.began;
  if (lost == 0 || !body.in_combat || fought == 0 || fought % ticks_per_second != 0) return;
  for (Threat& threat : body.threat)
    threat.amount = threat.amount < least_threat ? 0 : threat.amount * (1 - lost);
}

// The clocks that make it give up.
void keep_time(const Moment& now, Spaces& spaces, const Bodies& bodies, Body& body) {
  Fight& fight = body.engagement.fight;
  if (fight.last_blow == 0) fight.last_blow = now.tick;
  const Body* target = bodies.find(body.target);
  if (body.vitals.traits.controlled()) {
    // Being held is being attacked, for as long as it lasts.
    fight.last_blow = fight.provoked_at = now.tick;
  }
  if (target && is_sheltered_from(now.world, spaces, body, target->location.position)) {
    if (fight.unreachable_since == 0) fight.unreachable_since = now.tick;
  } else if (body.state == BodyState::casting && threat_from(body, body.cast.target)) {
    fight.unreachable_since = 0;
  }
}

void keep_table(const Moment& now, Spaces& spaces, const Bodies& bodies, Body& body) {
  if (now.tick - body.engagement.ended > fight_over_ticks) body.engagement.ended = 0;
  if (body.threat.empty()) return;
  rank(now, bodies, body);
  if (std::ranges::count(body.threat, Claim::unseen, &Threat::claim) == std::ssize(body.threat)) {
    calm_down(body);
    body.engagement.ended = now.tick;
    return;
  }
  body.engagement.ended = 0;
  const Threat* target = threat_from(body, body.target);
  if (!target || target->claim == Claim::unseen) body.target = {};
  decay(now, body);
  keep_time(now, spaces, bodies, body);
}

void keep_rivals(const Moment& now, const Bodies& bodies, Body& player) {
  std::erase_if(player.engagement.rivals, [&](const Rival& rival) {
    return now.tick >= rival.until || !can_be_fought(player, bodies.find(rival.who));
  });
  const Body* target = bodies.find(player.target);
  if (!can_be_fought(player, target) || target->vitals.traits.unseen()) player.target = {};
}

// Returns, by slot, who is on a table or is a rival.
std::vector<std::uint8_t> keep_tables(const Moment& now, Spaces& spaces, Bodies& bodies) {
  std::vector<std::uint8_t> fought(bodies.slots());
  const auto keep = [&](Body& body) {
    if (body.is_player()) {
      keep_rivals(now, bodies, body);
      for (const Rival& rival : body.engagement.rivals) fought[rival.who.slot] = 1;
    } else {
      keep_table(now, spaces, bodies, body);
    }
    for (const Threat& threat : body.threat) fought[threat.who.slot] = 1;
    if (!body.in_combat) body.engagement.began = now.tick;
    body.in_combat = !body.threat.empty() || (body.is_player() && !body.engagement.rivals.empty());
  };
  visit_with_lookahead(
      bodies, keep, [](const Body& body) { prefetch_heads(body, body.threat, body.engagement); },
      [](const Body& body) {
        if (body.threat.empty()) return;
        prefetch_all(body.threat);
        prefetch(body.engagement.fight);
        prefetch_heads(body.memory, body.vitals);
      },
      [&](const Body& body) {
        for (const Threat& threat : body.threat) {
          if (const Body* enemy = bodies.find(threat.who)) prefetch_heads(*enemy, enemy->vitals);
          if (threat.recalled_at < body.memory.size())
            prefetch_heads(body.memory[threat.recalled_at]);
        }
      });
  return fought;
}

// A minion stays by its summoner where it can.
Vec3 home_of_rover(const World& world, Spaces& spaces, const Bodies& bodies, const Body& body) {
  const KindDef& kind = world.kinds[body.kind];
  const Body* summoner = bodies.find(body.vitals.summoner);
  const Location there = summoner ? summoner->location : Location{};
  const bool follows = there.map == body.location.map &&
                       within(there.position, body.location.position, kind.temper.leash_m) &&
                       kind.areas.allows(spaces[there.map].area_at(there.position));
  return follows ? there.position : body.location.position;
}

}  // namespace

void settle(const Moment& now, Spaces& spaces, Bodies& bodies) {
  const std::vector<std::uint8_t> fought = keep_tables(now, spaces, bodies);
  const auto rest = [&](Body& body) {
    body.in_combat |= fought[body.handle.slot] != 0;
    if (!body.alive()) return;
    if (body.in_combat) body.health.at = now.time;
    body.health = healed(now.world, body.kind, body.full_health(), body.health, now.time);
    if (body.health.points >= body.full_health()) body.beaten = false;
    if (!body.is_player() && roams(now.world, body) && at_ease(body))
      body.home = home_of_rover(now.world, spaces, bodies, body);
  };
  visit_with_lookahead(
      bodies, rest, [](const Body& body) { prefetch_heads(body, body.health, body.vitals.stats); });
}

}  // namespace yonder::combat
