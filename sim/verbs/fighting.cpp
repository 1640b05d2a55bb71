#include "sim/verbs/fighting.h"

#include <algorithm>
#include <limits>

#include "sim/combat/evade.h"
#include "sim/combat/skills.h"
#include "sim/combat/threat.h"
#include "sim/far/mortality.h"
#include "sim/far/thinking.h"
#include "sim/senses/senses.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

SkillRef skill_argument(std::span<const float> arguments) {
  return {static_cast<std::uint32_t>(arguments[0])};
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

bool in_reach(const Mind& mind, SkillRef skill) {
  const Percept* target = mind.target();
  return target && target->in_sight &&
         mind.distance_to(target->position) <= mind.now.world.skills[skill].range_m;
}

bool can_use(const Mind& mind, SkillRef skill) {
  return combat::check_ready(mind.now, mind.self, skill) == Refusal::none && in_reach(mind, skill);
}

Status engage(const Call& call) {
  Mind& mind = mind_of(call.agent);
  const Percept* enemy = nearest_enemy(mind);
  if (!enemy) return Status::failure;
  combat::add_threat(mind.self, enemy->who, 0);
  return Status::success;
}

Status choose_target(const Call& call) {
  Body& self = mind_of(call.agent).self;
  combat::choose_target(self);
  return self.target ? Status::success : Status::failure;
}

Status calm_down(const Call& call) {
  combat::calm_down(mind_of(call.agent).self);
  return Status::success;
}

Status use_skill(const Call& call) {
  Mind& mind = mind_of(call.agent);
  if (mind.self.state == BodyState::casting) return Status::running;
  const bool asked = call.scratch != 0;
  if (asked) return mind.self.refusal == Refusal::none ? Status::success : Status::failure;
  const SkillRef skill = skill_argument(call.arguments);
  if (!can_use(mind, skill)) return Status::failure;
  mind.self.intent = intent::Cast{skill, mind.self.target};
  call.scratch = 1;
  return Status::running;
}

Status attack(const Call& call) {
  Mind& mind = mind_of(call.agent);
  Body& self = mind.self;
  const Percept* target = mind.target();
  if (!target || mind.kind().skills.empty()) return Status::failure;
  if (self.state == BodyState::casting) return Status::running;
  const SkillRef skill = mind.kind().skills.front();
  if (can_use(mind, skill)) {
    self.intent = intent::Cast{skill, self.target};
  } else if (in_reach(mind, skill)) {
    stop_moving<intent::Approach>(mind);
  } else {
    chase(mind, *target, mind.now.world.skills[skill].range_m, call.starting);
  }
  return Status::running;
}

Status evade(const Call& call) {
  Body& self = mind_of(call.agent).self;
  if (!call.starting && !self.intent) return Status::success;
  self.intent = intent::Evade{};
  return Status::running;
}

void add_facts(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, auto read) {
    facts.add({.name = name, .type = type, .read = fact<decltype(read){}>});
  };
  add("self.health", Type::fraction,
      [](const Mind& mind) { return mind.self.health.points / mind.kind().health; });
  add("self.in_combat", Type::boolean, [](const Mind& mind) { return !mind.self.threat.empty(); });
  add("self.casting", Type::boolean,
      [](const Mind& mind) { return mind.self.state == BodyState::casting; });
  add("self.sees_enemy", Type::boolean,
      [](const Mind& mind) { return nearest_enemy(mind) != nullptr; });
  add("self.has_target", Type::boolean, [](const Mind& mind) { return mind.target() != nullptr; });
  add("self.leash", Type::number, [](const Mind& mind) { return mind.kind().leash_m; });
  add("target.in_sight", Type::boolean,
      [](const Mind& mind) { return mind.target() && mind.target()->in_sight; });
  add("target.health", Type::fraction,
      [](const Mind& mind) { return mind.target() ? mind.target()->health : 1; });
  add("target.distance", Type::number, [](const Mind& mind) {
    return mind.target() ? mind.distance_to(mind.target()->position)
                         : std::numeric_limits<float>::max();
  });
  add("target.unreachable_for", Type::duration, [](const Mind& mind) {
    return mind.now.tick - mind.self.unreachable_since.value_or(mind.now.tick);
  });
}

}  // namespace

void add_fighting(graph::Vocabulary& vocabulary) {
  const graph::Parameter skill{.name = "skill", .type = Type::name, .names = "skill"};
  add_facts(vocabulary.facts);
  vocabulary.facts.add({.name = "can_use",
                        .type = Type::boolean,
                        .read =
                            [](const graph::Agent& agent, std::span<const float> arguments) {
                              const auto& mind = static_cast<const Mind&>(agent);
                              return can_use(mind, skill_argument(arguments)) ? 1.0F : 0.0F;
                            },
                        .parameters = {skill}});
  vocabulary.leaves.add({.name = "engage", .tick = engage});
  vocabulary.leaves.add({.name = "choose_target", .tick = choose_target});
  vocabulary.leaves.add({.name = "calm_down", .tick = calm_down});
  vocabulary.leaves.add({.name = "attack", .tick = attack, .halt = stop_moving<intent::Approach>});
  vocabulary.leaves.add({.name = "use_skill", .parameters = {skill}, .tick = use_skill});
  vocabulary.leaves.add({.name = "evade", .tick = evade});
}

void rally(SectorState& state, const Body& caller, const Body& enemy, float radius_m) {
  const World& world = state.now.world;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, caller.location, radius_m, [&](Body& friendly) {
        const KindDef& kind = world.kinds[friendly.kind];
        if (&friendly == &enemy || kind.faction != world.kinds[caller.kind].faction ||
            kind.skills.empty())
          return;
        combat::add_threat(friendly, enemy.handle, 0);
        senses::reveal(state.now, friendly, enemy);
        far::notify(world, friendly, MindEvent::rallied);
      });
}

void fight(SectorState& state) {
  combat::land_casts(state.now, state.spaces, state.random, state.bodies, state.events);
  for (const Damaged& damaged : state.events.damaged) {
    const Strike& strike = damaged.strike;
    if (damaged.fatal) {
      far::kill(state, strike.target, strike.attacker, state.now.world.skills[strike.skill].name);
    } else {
      Body& victim = *state.bodies.find(damaged.victim);
      senses::reveal(state.now, victim, *state.bodies.find(damaged.attacker));
      far::notify(state.now.world, victim, MindEvent::damaged);
    }
  }
  combat::finish_evades(state.now, state.bodies);
  combat::settle(state.now, state.bodies);
}

}  // namespace yonder::verbs
