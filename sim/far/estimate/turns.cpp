// A fighter's turn. Its graph chooses, and then it sleeps until its choice could differ: a skill
// comes ready, an enemy may have come into sight, or something rouses it.
#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "sim/combat/casting.h"
#include "sim/combat/evade.h"
#include "sim/combat/skills.h"
#include "sim/combat/statuses.h"
#include "sim/combat/threat.h"
#include "sim/core/overloaded.h"
#include "sim/far/danger.h"
#include "sim/far/estimate/grudges.h"
#include "sim/far/estimate/sizing_up.h"
#include "sim/movement/movement.h"
#include "sim/state/leash.h"

namespace yonder::far {
namespace {

// No fighter sleeps longer, since its graph may be watching the time.
constexpr Tick longest_sleep_ticks = 2 * ticks_per_second;
// No two bodies are taken to close faster.
constexpr float closing_m_per_s = 8;
// The flight of `far_flee_below`.
constexpr float flight_m = 12;
constexpr Tick flight_ticks = 6 * ticks_per_second;

Refusal set_off(Field& field, Body& body, const auto& going) {
  if (body.state != BodyState::moving) {
    for (const Body& other : field.skirmish.bodies)
      if (other.target == body.handle) field.skirmish.rouse(other, field.now.tick);
  }
  const Refusal refusal = movement::start(field.now, field.spaces, body, going);
  if (refusal == Refusal::none) combat::break_statuses(field.world, body, &Breaks::moving);
  return refusal;
}

Refusal attempt(Field& field, Body& body, const Intent& intent) {
  if (const Refusal refusal = admits(body.state, intent); refusal != Refusal::none) return refusal;
  if (const Refusal refusal = permits(body.vitals.traits, intent); refusal != Refusal::none)
    return refusal;
  return std::visit(Overloaded{[&](const intent::Halt&) {
                                 body.enter(BodyState::idle);
                                 return Refusal::none;
                               },
                               [&](const intent::Evade&) {
                                 give_up(field, body);
                                 return Refusal::none;
                               },
                               [&](const intent::Cast& cast) {
                                 return combat::start_cast(field.now, field.spaces,
                                                           field.skirmish.random, body, cast,
                                                           field.skirmish.bodies.find(cast.target));
                               },
                               [](const intent::Pass&) { return Refusal::unreachable; },
                               [](const intent::Travel&) { return Refusal::unreachable; },
                               [&](const auto& going) { return set_off(field, body, going); }},
                    intent);
}

bool must_give_up(const Moment& now, const Body& body) {
  if (body.threat.empty()) return false;
  return combat::is_stalemate(now, body) ||
         past_hard_limit(now.world, body, body.location.position);
}

// Says whether that has taken the turn.
bool take_flight(Field& field, Body& body) {
  Tick& until = field.skirmish.part_of(body).flees_until;
  const float below = field.world.kinds[body.kind].temper.far_flee_below;
  if (body.vitals.harmed_at >= field.now.tick - turn_ticks && body.health_fraction() < below) {
    if (until == 0) field.halt_brain(body);
    until = field.now.tick + flight_ticks;
  }
  if (until == 0) return false;
  combat::choose_target(field.world.engagement, body);
  const Percept* foe = body.recall(body.target);
  const float safe_m = field.world.atlas.scaled(body.location.map, flight_m);
  if (foe && field.now.tick < until && within(body.location.position, foe->position, safe_m)) {
    body.intent = intent::Steer{body.location.position - foe->position};
  } else {
    body.intent = intent::Halt{};
    combat::calm_down(body);
    until = 0;
  }
  return true;
}

void think(Field& field, Body& body) {
  const graph::Graph* graph = field.graph_of(body);
  Mind mind = field.mind_of(body);
  if (!flee_far(field.now, field.skirmish.bodies, body) && graph && !take_flight(field, body))
    graph->tick(mind, body.brain, field.surroundings);
  if (body.intent && !defers(body.state, *body.intent))
    body.refusal = attempt(field, body, *std::exchange(body.intent, std::nullopt));
}

// When one who stands at its target next has a skill to use. Now, for anybody else who fights.
Tick next_chance(const Field& field, const Body& body) {
  const Tick now = field.now.tick;
  if ((body.state == BodyState::casting || body.reels()) && body.state_ends > now)
    return body.state_ends + 1;
  const Body* foe = field.skirmish.bodies.find(body.target);
  const std::vector<SkillRef>& skills = field.world.kinds[body.kind].prowess.skills;
  if (!foe || skills.empty() || foe->state == BodyState::moving ||
      body.state == BodyState::moving ||
      !within(body.location.position, foe->location.position,
              field.world.skills[skills.front()].range_m))
    return now;
  Tick ready_at = no_tick;
  for (const SkillRef skill : skills) {
    const SkillUse* use = combat::last_use(body, skill);
    if (field.world.skills[skill].trigger == Trigger::none)
      ready_at = std::min(ready_at, use ? use->ready_at : now);
  }
  return ready_at;
}

}  // namespace

void take_turn(Field& field, Body& body) {
  Skirmish& skirmish = field.skirmish;
  const Tick now = field.now.tick;
  if (skirmish.part_of(body).heedless) {
    combat::calm_down(body);
    return;
  }
  if (must_give_up(field.now, body)) {
    give_up(field, body);
    return;
  }
  const float unnoticed_m = size_up(field, body);
  const bool untroubled = at_ease(body) && !body.in_combat && unnoticed_m > 0;
  // Near, such a person would be on the light routine.
  const bool stands_by = untroubled && body.id.type() == RecordType::person;
  if (stands_by && std::isinf(unnoticed_m)) return;
  if (!stands_by) think(field, body);
  share_enemies(field, body);
  const float unnoticed_s =
      unnoticed_m / field.world.atlas.scaled(body.location.map, closing_m_per_s);
  const Tick wakes_at = untroubled ? now + ticks_in(std::min(unnoticed_s, 1.0F))
                                   : std::min(next_chance(field, body), now + longest_sleep_ticks);
  skirmish.rouse(body, std::max(wakes_at - 1, now));
}

}  // namespace yonder::far
