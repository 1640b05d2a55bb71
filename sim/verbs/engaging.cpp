#include "sim/verbs/engaging.h"

#include <algorithm>
#include <limits>

#include "sim/combat/evade.h"
#include "sim/combat/threat.h"
#include "sim/far/wanted.h"
#include "sim/movement/bounds.h"
#include "sim/movement/movement.h"
#include "sim/movement/reach.h"
#include "sim/state/leash.h"
#include "sim/state/standing.h"
#include "sim/verbs/leaf_tools.h"
#include "sim/verbs/noticing.h"
#include "sim/verbs/provoking.h"
#include "sim/verbs/rallying.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

Status engage(const Call& call) {
  Mind& mind = mind_of(call.agent);
  const Percept* enemy = nearest_enemy(mind);
  if (!enemy) return Status::failure;
  if (!mind.self.in_combat) mind.self.engagement.began = mind.now.tick;
  combat::add_threat(mind.self, enemy->who, 0);
  return Status::success;
}

Status choose_target(const Call& call) {
  Mind& mind = mind_of(call.agent);
  if (mind.reasons) combat::note_change_of_target(mind.now, mind.self, *mind.reasons);
  combat::choose_target(mind.now.world.engagement, mind.self);
  return mind.self.target ? Status::success : Status::failure;
}

Status wipe_threat(const Call& call) {
  combat::wipe_threat(mind_of(call.agent).self);
  return Status::success;
}

Status calm_down(const Call& call) {
  combat::calm_down(mind_of(call.agent).self);
  return Status::success;
}

Status evade(const Call& call) {
  Body& self = mind_of(call.agent).self;
  if (!call.starting && !self.intent) return Status::success;
  self.intent = intent::Evade{};
  return Status::running;
}

// What no graph has a say in.
bool must_give_up(const Moment& now, const Body& body) {
  if (body.threat.empty()) return false;
  return body.engagement.at_limit || combat::is_stalemate(now, body);
}

bool past_leash(const Mind& mind) {
  const Tick provoked_at = mind.self.engagement.fight.provoked_at;
  if (provoked_at != 0 && mind.now.tick < provoked_at + mind.kind().temper.chase_ticks)
    return false;
  return metres_past_leash(mind.now.world, mind.self, mind.self.location.position) > 0;
}

bool reaches_nobody(const Body& body) {
  return body.engagement.fight.unreachable_since != 0 &&
         std::ranges::none_of(body.threat, [&](const Threat& threat) {
           return threat.who != body.target && threat.claim != Claim::unseen &&
                  threat.reach == Reach::open;
         });
}

Tick unreachable_for(const Mind& mind) {
  const Tick since = mind.self.engagement.fight.unreachable_since;
  return reaches_nobody(mind.self) ? mind.now.tick - since : 0;
}

bool thwarted(const Mind& mind) {
  return reaches_nobody(mind.self) && unreachable_for(mind) >= mind.kind().temper.unreachable_ticks;
}

template <Disposition Wanted>
bool is(const Mind& mind) {
  return mind.kind().temper.disposition == Wanted;
}

void add_temper_facts(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, decltype(graph::Fact::read) read) {
    facts.add({.name = name, .type = Type::boolean, .read = read});
  };
  add("self.aggressive", fact<is<Disposition::aggressive>>);
  add("self.passive", fact<is<Disposition::passive>>);
  add("self.timid", fact<is<Disposition::timid>>);
  add("self.past_leash", fact<past_leash>);
  add("self.thwarted", fact<thwarted>);
}

void add_facts(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, auto read) {
    facts.add({.name = name, .type = type, .read = fact<decltype(read){}>});
  };
  add("self.in_combat", Type::boolean, [](const Mind& mind) { return !mind.self.threat.empty(); });
  add("self.fight_over", Type::boolean,
      [](const Mind& mind) { return mind.self.threat.empty() && mind.self.engagement.ended != 0; });
  add("self.sees_enemy", Type::boolean,
      [](const Mind& mind) { return nearest_enemy(mind) != nullptr; });
  add("self.has_target", Type::boolean, [](const Mind& mind) { return mind.target() != nullptr; });
  add("self.wanted", Type::boolean, [](const Mind& mind) { return is_wanted(mind.self); });
  add("target.wanted", Type::boolean,
      [](const Mind& mind) { return mind.target() && mind.target()->wanted; });
  add("self.leash", Type::number, [](const Mind& mind) { return mind.kind().temper.leash_m; });
  add("target.in_sight", Type::boolean,
      [](const Mind& mind) { return mind.target() && mind.target()->in_sight; });
  add("target.health", Type::fraction,
      [](const Mind& mind) { return mind.target() ? mind.target()->health : 1; });
  add("target.distance", Type::number, [](const Mind& mind) {
    return mind.target() ? mind.distance_to(mind.target()->position)
                         : std::numeric_limits<float>::max();
  });
  add("target.unreachable_for", Type::duration,
      [](const Mind& mind) { return unreachable_for(mind); });
}

}  // namespace

void add_engaging(graph::Vocabulary& vocabulary) {
  add_temper_facts(vocabulary.facts);
  add_facts(vocabulary.facts);
  add_rallying(vocabulary);
  vocabulary.leaves.add({.name = "engage", .tick = engage});
  vocabulary.leaves.add({.name = "choose_target", .tick = choose_target});
  vocabulary.leaves.add({.name = "wipe_threat", .tick = wipe_threat});
  vocabulary.leaves.add({.name = "calm_down", .tick = calm_down});
  vocabulary.leaves.add({.name = "evade", .tick = evade});
}

const Percept* nearest_enemy(const Mind& mind) {
  const Percept* nearest = nullptr;
  for (const Percept& percept : mind.self.memory) {
    if (!percept.in_sight || !percept.fair_game) continue;
    if (!nearest || mind.distance_to(percept.position) < mind.distance_to(nearest->position))
      nearest = &percept;
  }
  return nearest;
}

// With no way home, or no budget to find one, there is no path to follow and it ends at once.
void give_up(SectorState& state, Body& body) {
  body.enter(BodyState::idle);
  body.intent.reset();
  if (state.spaces.may_search())
    movement::start(state.now, state.spaces, body, intent::GoTo{body.home});
  combat::start_evade(state.now, body);
}

void settle_fights(SectorState& state) {
  movement::keep_the_thrown_in_bounds(state.now.world, state.bodies);
  turn_strikes_into_threat(state);
  bring_in_allies(state);
  for (Body& body : state.bodies) {
    if (must_give_up(state.now, body)) give_up(state, body);
    body.engagement.at_limit = false;
    if (is_wanted(body)) far::record_crimes(state, body);
  }
  hold_packs_together(state);
  combat::finish_evades(state.now, state.bodies);
  combat::settle(state.now, state.spaces, state.bodies);
  movement::review_reach(state.now, state.spaces, state.bodies);
  // Nobody moves again in this tick, so that what scenarios and commands ask of a radius is exact.
  state.neighbours.rebuild(state.now.world, state.bodies);
  spread_word(state);
}

}  // namespace yonder::verbs
