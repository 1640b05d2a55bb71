#include "sim/verbs/fighting.h"

#include <utility>

#include "sim/combat/choosing.h"
#include "sim/combat/effects.h"
#include "sim/combat/skills.h"
#include "sim/combat/upkeep.h"
#include "sim/far/mortality.h"
#include "sim/far/thinking.h"
#include "sim/verbs/skill_leaves.h"
#include "sim/verbs/summoning.h"

namespace yonder::verbs {
namespace {

// `other` is whom a skill is aimed at unless it is for the user; it may be nobody.
void trigger(SectorState& state, const combat::Arena& arena, Body& body, Trigger cause,
             BodyHandle other) {
  const World& world = state.now.world;
  for (const SkillRef ref : world.kinds[body.kind].prowess.skills) {
    const SkillDef& skill = world.skills[ref];
    if (skill.trigger != cause ||
        !combat::condition_holds(far::Thinking(state).mind_of(body), skill))
      continue;
    Body* aim = skill.hostile() && !skill.self_only ? state.bodies.find(other) : &body;
    if (!aim || aim->location.map != body.location.map) continue;
    const Vec3 here = body.location.position;
    if (aim != &body && (!within(here, aim->location.position, skill.range_m) ||
                         !state.spaces[body.location.map].in_sight(here, aim->location.position)))
      continue;
    body.face(aim->location.position);
    combat::release(arena, body, ref, *aim);
  }
}

void greet_newcomers(SectorState& state, const combat::Arena& arena) {
  for (Body& body : state.bodies) {
    if (body.alive() && body.state != BodyState::evading && std::exchange(body.vitals.fresh, false))
      trigger(state, arena, body, Trigger::spawn, body.handle);
  }
}

// A last skill may kill in its turn, which adds to the events. It ends, as nobody dies twice.
void use_last_skills(SectorState& state, const combat::Arena& arena) {
  std::size_t next = 0;
  while (next < state.events.damaged.size()) {
    const Damaged damaged = state.events.damaged[next++];
    if (damaged.fatal)
      trigger(state, arena, *state.bodies.find(damaged.victim), Trigger::death, damaged.attacker);
  }
}

void lay_out(SectorState& state, const Damaged& fatal) {
  const World& world = state.now.world;
  const Strike& strike = fatal.strike;
  if (Body& victim = *state.bodies.find(fatal.victim); victim.is_minion()) {
    far::halt_brain(state, victim);
    combat::fall(state.now, victim);
  } else {
    far::kill(state, strike.target, fatal.credit,
              strike.skill ? world.skills[strike.skill].name : world.statuses[strike.status].name);
  }
}

}  // namespace

void add_fighting(graph::Vocabulary& vocabulary) {
  add_skill_facts(vocabulary);
  add_skill_leaves(vocabulary);
}

void fight(SectorState& state) {
  // First, so that everybody whom this tick's events name still has a body.
  dismiss_minions(state);
  const combat::Arena arena{state.now,    state.spaces,      state.neighbours, state.random,
                            state.bodies, state.battlefield, state.events};
  combat::keep_up(arena);
  greet_newcomers(state, arena);
  combat::land_projectiles(arena);
  combat::land_casts(arena);
  use_last_skills(state, arena);
  summon_minions(state);
  for (const Damaged& damaged : state.events.damaged)
    if (damaged.fatal) lay_out(state, damaged);
}

}  // namespace yonder::verbs
