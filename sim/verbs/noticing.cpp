#include "sim/verbs/noticing.h"

#include <algorithm>
#include <limits>

#include "sim/combat/selecting.h"
#include "sim/core/angles.h"
#include "sim/far/thinking.h"
#include "sim/senses/hearing.h"
#include "sim/state/leash.h"
#include "sim/tactics/anchors.h"
#include "sim/tactics/influence.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

Status turn_to(const Call& call, Vec3 direction) {
  Body& self = mind_of(call.agent).self;
  if (!call.starting) return self.intent ? Status::running : outcome_of(self);
  self.intent = intent::Face{direction};
  return Status::running;
}

Status face(const Call& call) {
  const Mind& mind = mind_of(call.agent);
  const auto there = tactics::position_of(mind, chosen<Anchor>(call.arguments[0]));
  return there ? turn_to(call, *there - mind.self.location.position) : Status::failure;
}

Status face_bearing(const Call& call) {
  return turn_to(call, way_of_bearing(call.arguments[0]));
}

void give_up_lead(Body& self, const Percept& lead) {
  std::ranges::find(self.memory, lead.who, &Percept::who)->searched = true;
}

// Its scratch counts the turns for which it has been looking about.
Status investigate(const Call& call) {
  constexpr std::uint32_t turns_per_glance = 4;
  constexpr std::uint32_t glances = 4;
  constexpr float close_m = 1;
  Mind& mind = mind_of(call.agent);
  Body& self = mind.self;
  const Percept* lead = tactics::lead_of(self);
  if (!lead) {
    if (!call.starting) stop_moving<intent::GoTo>(mind);
    return Status::failure;
  }
  const World& world = mind.now.world;
  // Once it has begun to look about, only fresh word sets it off again.
  const bool may_go = call.scratch == 0 || mind.now.tick - lead->at < ticks_per_second / 2;
  if (may_go && mind.distance_to(lead->position) > world.atlas.scaled(self.location.map, close_m) &&
      metres_past_leash(world, self, lead->position) == 0 &&
      head_for(call, lead->position, chosen<Pace>(call.arguments[0]))) {
    call.scratch = 0;
    return Status::running;
  }
  if (call.scratch == turns_per_glance * glances) {
    give_up_lead(self, *lead);
    return Status::success;
  }
  if (call.scratch % turns_per_glance == 0) {
    self.intent = intent::Face{call.scratch == 0 ? lead->position - self.location.position
                                                 : turned(self.facing, 360.0 / glances)};
  }
  ++call.scratch;
  return Status::running;
}

Status pick_target(const Call& call) {
  Mind& mind = mind_of(call.agent);
  const auto selector = chosen<Selector>(call.arguments[0]);
  const BodyHandle pick = picks_enemies(mind.now.world, selector)
                              ? combat::select(mind, selector, mind.random, combat::Purpose::chase)
                              : BodyHandle{};
  combat::single_out(mind.now, mind.self, pick);
  return pick ? Status::success : Status::failure;
}

// On a copy of the dice, since reading a fact changes nothing.
float finds(const graph::Agent& agent, std::span<const float> arguments) {
  const auto& mind = static_cast<const Mind&>(agent);
  Random dice = mind.random;
  return static_cast<float>(combat::select_all(mind, chosen<Selector>(arguments[0]), dice).size());
}

void add_facts_of_leads(Catalog<graph::Fact>& facts) {
  constexpr float huge = std::numeric_limits<float>::max();
  const auto add = [&](const char* name, Type type, auto read, const char* names = "") {
    facts.add({.name = name, .type = type, .read = fact<decltype(read){}>, .names = names});
  };
  add("self.has_lead", Type::boolean,
      [](const Mind& mind) { return tactics::lead_of(mind.self) != nullptr; });
  add("lead.distance", Type::number, [](const Mind& mind) {
    const Percept* lead = tactics::lead_of(mind.self);
    return lead ? mind.distance_to(lead->position) : +huge;
  });
  add("lead.age", Type::duration, [](const Mind& mind) {
    const Percept* lead = tactics::lead_of(mind.self);
    return lead ? static_cast<float>(mind.now.tick - lead->at) : +huge;
  });
  add(
      "lead.sense", Type::name,
      [](const Mind& mind) {
        const Percept* lead = tactics::lead_of(mind.self);
        return lead ? static_cast<int>(lead->sense) : -1;
      },
      "sense");
  add("target.unseen_for", Type::duration, [](const Mind& mind) {
    const Percept* target = mind.target();
    return target && !target->in_sight ? mind.now.tick - target->at : 0;
  });
}

template <float Influence::* Layer>
float influence_here(const Mind& mind) {
  return tactics::influence_at(mind, mind.self.location.position).*Layer;
}

}  // namespace

void add_noticing(graph::Vocabulary& vocabulary) {
  const graph::Parameter selector{.name = "selector", .type = Type::name, .names = "selector"};
  vocabulary.sets.add({"anchor", anchor_names()});
  vocabulary.sets.add({"sense", sense_names()});
  add_facts_of_leads(vocabulary.facts);
  vocabulary.facts.add({"finds", Type::number, finds, {selector}});
  vocabulary.facts.add({"self.danger", Type::fraction, fact<influence_here<&Influence::danger>>});
  vocabulary.facts.add(
      {"self.friend_strength", Type::number, fact<influence_here<&Influence::friends>>});
  vocabulary.facts.add(
      {"self.enemy_strength", Type::number, fact<influence_here<&Influence::enemies>>});
  vocabulary.leaves.add({.name = "pick_target", .parameters = {selector}, .tick = pick_target});
  vocabulary.leaves.add({.name = "face",
                         .parameters = {{.name = "anchor", .type = Type::name, .names = "anchor"}},
                         .tick = face});
  vocabulary.leaves.add(
      {.name = "face_bearing", .parameters = {{.name = "degrees"}}, .tick = face_bearing});
  vocabulary.leaves.add({.name = "investigate",
                         .parameters = {pace_parameter(Pace::walk)},
                         .tick = investigate,
                         .halt = stop_moving<intent::GoTo>});
}

void spread_word(SectorState& state) {
  const Moment& now = state.now;
  Teamwork& teamwork = state.teamwork;
  for (const BodyHandle alerted : senses::listen(now, state.spaces, state.neighbours, state.bodies,
                                                 state.events.noises, teamwork.sense_work))
    far::notify(now.world, *state.bodies.find(alerted), MindEvent::alerted);
  tactics::survey_strengths(now, state.spaces, state.bodies, teamwork.influence);
  tactics::mark_dangers(now, state.spaces, state.bodies, state.events, teamwork.influence);
}

}  // namespace yonder::verbs
