#include "sim/verbs/routine.h"

#include <algorithm>

#include "sim/combat/threat.h"
#include "sim/far/danger.h"
#include "sim/far/presence.h"
#include "sim/far/routine.h"
#include "sim/far/working.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

void follow(const World& world, Body& self) {
  Routine& routine = self.routine;
  const bool is_busy = self.intent || self.state == BodyState::moving;
  routine.followed = true;
  const bool runs = routine.nerve.broken && self.in_combat;
  if (std::exchange(routine.runs, runs) != runs) routine.under_way = false;
  if (!is_busy && far::is_on_spot(world, self)) {
    routine.under_way = false;
    self.activity = routine.activity;
    self.refusal = Refusal::none;
    return;
  }
  // Searching again for a way that is not there can wait until their patience ends.
  if (routine.under_way && (is_busy || self.refusal == Refusal::unreachable)) return;
  routine.under_way = true;
  self.activity = {};
  self.intent = intent::Travel{routine.place, routine.spot, runs ? Pace::run : Pace::walk};
}

void leave_off(graph::Agent& agent) {
  Body& self = mind_of(agent).self;
  stop_moving<intent::Travel>(agent);
  self.activity = {};
  self.routine.under_way = false;
}

graph::Status follow_schedule(const graph::Call& call) {
  const Mind& mind = mind_of(call.agent);
  if (!mind.person) return graph::Status::failure;
  follow(mind.now.world, mind.self);
  return graph::Status::running;
}

bool senses_trouble(const Body& body) {
  return body.in_combat || !body.threat.empty() ||
         std::ranges::any_of(body.memory,
                             [](const Percept& it) { return it.in_sight && it.fair_game; });
}

// Says whether that has taken the turn.
bool run_for_base(SectorState& state, Body& body) {
  const World& world = state.now.world;
  if (!body.routine.ignores_combat && far::loses_nerve(world, state.bodies, body)) {
    far::save(state, body);
    far::begin_retreat(state, body.id);
    far::update_routine(state, body);
  }
  if (!far::is_fleeing(world, body)) return false;
  if (body.brain.running) {
    far::halt_brain(state, body);
    body.routine.under_way = false;
  }
  far::keep_fleeing(state.now, body);
  follow(world, body);
  return true;
}

}  // namespace

void add_routine(graph::Vocabulary& vocabulary) {
  vocabulary.leaves.add({.name = "follow_schedule", .tick = follow_schedule, .halt = leave_off});
}

void take_persons_turn(SectorState& state, far::Thinking& thinking, Body& body,
                       const std::function<void()>& tick_graph) {
  const World& world = state.now.world;
  far::update_routine(state, body);
  const bool was_following = std::exchange(body.routine.followed, false);
  if (body.state == BodyState::evading) return;

  const KindDef& kind = world.kinds[body.kind];
  const bool is_directed = graph::is_interrupted(body.brain);
  if (!is_directed && run_for_base(state, body)) return;
  const bool has_trouble = body.beaten || senses_trouble(body);
  if (has_trouble && !is_directed && (body.beaten || body.routine.ignores_combat || !kind.graph)) {
    if (body.brain.running) far::halt_brain(state, body);
    combat::calm_down(body);
  } else if (kind.graph && (!kind.light_routine || is_directed || has_trouble ||
                            body.brain.events != 0 || (body.brain.running && !was_following))) {
    tick_graph();
    Mind mind = thinking.mind_of(body);
    // The graph knows nothing of a walk that the light routine began.
    if (was_following && !body.routine.followed) leave_off(mind);
    return;
  }
  follow(world, body);
}

}  // namespace yonder::verbs
