#include "sim/far/estimate/field.h"

#include <algorithm>

#include "sim/combat/evade.h"
#include "sim/combat/skills.h"
#include "sim/combat/threat.h"
#include "sim/combat/vitals.h"
#include "sim/far/estimate/grudges.h"
#include "sim/far/thinking.h"
#include "sim/movement/movement.h"
#include "sim/space/open_space.h"
#include "sim/state/standing.h"

namespace yonder::far {
namespace {

// Time for everybody to look about once more, after the last enemy has gone.
constexpr Tick lull_ticks = 2 * turn_ticks;

// Without end, since the estimate knows no walls.
const Terrain& plain() {
  static const auto terrain = open_space({Vec3{-INFINITY}, Vec3{INFINITY}});
  return *terrain;
}

bool is_heated(const Skirmish& skirmish) {
  return std::ranges::any_of(skirmish.bodies, &Body::in_combat);
}

// If nothing changes.
Tick last_tick_of(const World& world, const Skirmish& skirmish) {
  return std::min(world.engagement.far_longest_ticks,
                  is_heated(skirmish) ? no_tick : skirmish.heated + lull_ticks);
}

Tick next_event_of(const Moment& now, const Body& body, const Part& part) {
  Tick next = part.turn_at;
  const auto consider = [&](Tick tick) {
    if (tick != 0) next = std::min(next, tick);
  };
  if (body.state == BodyState::casting) consider(body.cast.lands_at);
  if (body.state == BodyState::evading || body.reels()) consider(body.state_ends);
  consider(body.engagement.fight.call_heard_at);
  consider(body.vitals.dismissed_at);
  for (const HeldStatus& held : body.vitals.statuses) {
    const StatusDef& status = now.world.statuses[held.status];
    consider(held.ends);
    if (status.damage || status.healing) consider(held.next_turn);
  }
  if (body.threat.size() > 1 && now.world.kinds[body.kind].temper.threat_decay_per_s > 0)
    consider(now.tick + ticks_per_second - (now.tick - body.engagement.began) % ticks_per_second);
  return next;
}

void run(const World& world, Body& body, Tick ticks) {
  if (body.state != BodyState::moving && body.state != BodyState::evading) return;
  const Motion& motion = body.motion;
  Vec3& position = body.location.position;
  const float step_m =
      motion.m_per_s * movement::speed_of(body) * tick_seconds * static_cast<float>(ticks);
  if (motion.path.empty()) {
    const Box bounds = world.atlas.maps[body.location.map].terrain->bounds();
    position = bounds.nearest_to(position + body.facing * step_m);
    return;
  }
  const float left_m = std::max(glm::distance(position, motion.goal) - motion.stop_within_m, 0.0F);
  body.face(motion.goal);
  position += body.facing * std::min(step_m, left_m);
  if (step_m >= left_m && body.state == BodyState::moving) body.enter(BodyState::idle);
}

bool is_dismissed(const Field& field, const Body& body) {
  const Vitals& vitals = body.vitals;
  const Body* summoner = field.skirmish.bodies.find(vitals.summoner);
  return (vitals.summoner && !(summoner && is_able(*summoner))) ||
         (vitals.dismissed_at != 0 && field.now.tick >= vitals.dismissed_at);
}

void look_after(Field& field, Body& body) {
  answer_call(field, body);
  if (body.state == BodyState::evading && field.now.tick >= body.state_ends) {
    combat::finish_evade(field.now, body);
    field.skirmish.rouse_all();
  }
  if (body.is_minion() && is_dismissed(field, body)) field.strike_down(body);
}

}  // namespace

Field::Field(const World& in, Skirmish& running)
    : world(in),
      skirmish(running),
      now(running.moment(in)),
      spaces(in.atlas, &plain()),
      arena{now, spaces, neighbours, running.random, running.bodies, running.battlefield, events},
      surroundings{
          .now = now.tick, .random = running.random, .sector = running.blackboard, .flags = this} {}

const graph::Graph* Field::graph_of(const Body& body) const {
  const GraphRef ref = world.kinds[body.kind].graph;
  return ref ? &world.graphs[ref].graph : nullptr;
}

void Field::halt_brain(Body& body) {
  Mind mind = mind_of(body);
  if (const graph::Graph* graph = graph_of(body)) graph->halt(mind, body.brain, surroundings);
}

void Field::notify(Body& body, MindEvent event) {
  far::notify(world, body, event);
  skirmish.rouse(body, now.tick);
}

void Field::strike_down(Body& body) {
  halt_brain(body);
  combat::fall(now, body);
  if (Body* summoner = skirmish.bodies.find(body.vitals.summoner)) --summoner->vitals.minions;
  skirmish.rouse_all();
}

void Field::enter_tick(Tick tick) {
  if (is_heated(skirmish)) skirmish.heated = tick;
  now.tick = surroundings.now = skirmish.tick = tick;
  now.time = skirmish.time_of(world, tick);
}

Tick Field::next_event() const {
  Tick next = last_tick_of(world, skirmish);
  for (const Body& body : skirmish.bodies)
    if (body.alive()) next = std::min(next, next_event_of(now, body, skirmish.part_of(body)));
  for (const Projectile& projectile : skirmish.battlefield.projectiles)
    next = std::min(next, projectile.arrives);
  return std::max(next, skirmish.tick + 1);
}

void Field::drift_to(Tick tick) {
  const Tick ticks = tick - skirmish.tick;
  if (ticks <= 0) return;
  enter_tick(tick);
  for (Body& body : skirmish.bodies) {
    if (!body.alive()) continue;
    run(world, body, ticks);
    combat::regain(now, body, ticks);
    if (body.in_combat) body.health.at = now.time;
  }
}

// In the order of a near tick: choices, a step, blows, and then threat.
void Field::run_next_event() {
  const Tick tick = next_event();
  drift_to(tick - 1);
  enter_tick(tick);
  surroundings.plan_steps_left = plan_steps_per_tick;
  vicinity.query_steps_left = query_steps_per_tick;
  for (Body& body : skirmish.bodies) {
    if (skirmish.part_of(body).turn_at > tick) continue;
    skirmish.part_of(body).turn_at = no_tick;
    if (is_able(body)) take_turn(*this, body);
  }
  for (Body& body : skirmish.bodies) run(world, body, 1);
  const auto wanted_before = std::ranges::count_if(skirmish.bodies, is_wanted);
  land_blows(*this);
  // Those who stand by may have an enemy now.
  if (std::ranges::count_if(skirmish.bodies, is_wanted) != wanted_before) skirmish.rouse_all();
  count_strikes(*this);
  for (Body& body : skirmish.bodies)
    if (body.alive()) look_after(*this, body);
  combat::settle(now, spaces, skirmish.bodies);
  for (const Body& body : skirmish.bodies) skirmish.part_of(body).involved |= body.in_combat;
  skirmish.over = tick >= last_tick_of(world, skirmish);
}

}  // namespace yonder::far
