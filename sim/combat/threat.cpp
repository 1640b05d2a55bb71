#include "sim/combat/threat.h"

#include <algorithm>

#include "sim/combat/health.h"

namespace yonder::combat {
namespace {

constexpr float melee_m = 3;
constexpr float overtake_in_melee = 1.1F;
constexpr float overtake_at_range = 1.3F;

bool can_be_fought(const Body& body, const Body* other) {
  return other && other->alive() && other->state != BodyState::evading &&
         other->location.map == body.location.map;
}

void prune(const Bodies& bodies, Body& body) {
  std::erase_if(body.threat, [&](const Threat& threat) {
    return !can_be_fought(body, bodies.find(threat.who)) || !body.recall(threat.who);
  });
  const bool still_a_target =
      body.is_player()
          ? can_be_fought(body, bodies.find(body.target))
          : std::ranges::find(body.threat, body.target, &Threat::who) != body.threat.end();
  if (!still_a_target) {
    body.target = {};
    body.unreachable_since.reset();
  }
}

}  // namespace

void add_threat(Body& body, BodyHandle who, float amount) {
  if (body.is_player() || !body.alive() || body.state == BodyState::evading) return;
  const auto known = std::ranges::find(body.threat, who, &Threat::who);
  if (known == body.threat.end())
    body.threat.push_back({who, amount});
  else
    known->amount += amount;
}

void choose_target(Body& body) {
  const auto current = std::ranges::find(body.threat, body.target, &Threat::who);
  const Threat* best = current == body.threat.end() ? nullptr : &*current;
  const float to_beat = best ? best->amount : -1;
  for (const Threat& threat : body.threat) {
    const Percept* percept = body.recall(threat.who);
    if (!percept) continue;
    const bool close = within(percept->position, body.location.position, melee_m);
    const bool overtakes =
        threat.amount > to_beat * (close ? overtake_in_melee : overtake_at_range);
    if (overtakes && (!best || threat.amount > best->amount)) best = &threat;
  }
  const BodyHandle target = best ? best->who : BodyHandle{};
  if (std::exchange(body.target, target) != target) body.unreachable_since.reset();
}

// PLACEHOLDER
BodyHandle select(const Moment&, const Body& body, Selector selector, Random&) {
  return selector == Selector::self ? body.handle : body.target;
}

void calm_down(Body& body) {
  body.threat.clear();
  body.target = {};
  body.unreachable_since.reset();
}

void settle(const Moment& now, Bodies& bodies) {
  for (Body& body : bodies) {
    prune(bodies, body);
    body.in_combat = !body.threat.empty();
  }
  for (Body& body : bodies)
    for (const Threat& threat : body.threat) bodies.find(threat.who)->in_combat = true;
  for (Body& body : bodies) {
    if (!body.alive()) continue;
    if (body.in_combat) body.health.at = now.time;
    body.health = healed(now.world, body.kind, body.full_health(), body.health, now.time);
    // A person has no spawn point, so the leash runs from where the fight found them.
    const bool at_ease = !body.in_combat && body.state != BodyState::evading;
    if (at_ease && body.id.type() == RecordType::person) body.home = body.location.position;
  }
}

}  // namespace yonder::combat
