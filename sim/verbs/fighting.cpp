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

bool in_reach(const Mind& mind, SkillRef skill) {
  const Percept* target = mind.target();
  return target && target->in_sight &&
         mind.distance_to(target->position) <= mind.now.world.skills[skill].range_m;
}

bool can_use(const Mind& mind, SkillRef skill) {
  return combat::check_ready(mind.now, mind.self, skill) == Refusal::none && in_reach(mind, skill);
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
  if (!target || mind.kind().prowess.skills.empty()) return Status::failure;
  if (self.state == BodyState::casting) return Status::running;
  const SkillRef skill = mind.kind().prowess.skills.front();
  if (can_use(mind, skill)) {
    self.intent = intent::Cast{skill, self.target};
  } else if (in_reach(mind, skill)) {
    stop_moving<intent::Approach>(mind);
  } else {
    chase(mind, *target, mind.now.world.skills[skill].range_m, call.starting);
  }
  return Status::running;
}

void add_facts(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, auto read) {
    facts.add({.name = name, .type = type, .read = fact<decltype(read){}>});
  };
  add("self.health", Type::fraction, [](const Mind& mind) { return mind.self.health_fraction(); });
  add("self.casting", Type::boolean,
      [](const Mind& mind) { return mind.self.state == BodyState::casting; });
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
  vocabulary.leaves.add({.name = "attack", .tick = attack, .halt = stop_moving<intent::Approach>});
  vocabulary.leaves.add({.name = "use_skill", .parameters = {skill}, .tick = use_skill});
}

void fight(SectorState& state) {
  combat::land_casts(state.now, state.spaces, state.random, state.bodies, state.events);
  for (const Damaged& damaged : state.events.damaged) {
    const Strike& strike = damaged.strike;
    if (damaged.fatal) {
      far::kill(state, strike.target, strike.attacker, state.now.world.skills[strike.skill].name);
    }
  }
}

}  // namespace yonder::verbs
