#include "sim/verbs/engaging.h"

#include <limits>

#include "sim/combat/evade.h"
#include "sim/combat/threat.h"
#include "sim/far/thinking.h"
#include "sim/senses/senses.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

const Percept* nearest_enemy(const Mind& mind) {
  const Percept* nearest = nullptr;
  for (const Percept& percept : mind.self.memory) {
    if (!percept.in_sight || !percept.fair_game) continue;
    if (!nearest || mind.distance_to(percept.position) < mind.distance_to(nearest->position))
      nearest = &percept;
  }
  return nearest;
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
  add("self.in_combat", Type::boolean, [](const Mind& mind) { return !mind.self.threat.empty(); });
  add("self.sees_enemy", Type::boolean,
      [](const Mind& mind) { return nearest_enemy(mind) != nullptr; });
  add("self.has_target", Type::boolean, [](const Mind& mind) { return mind.target() != nullptr; });
  add("self.leash", Type::number, [](const Mind& mind) { return mind.kind().temper.leash_m; });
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

void add_engaging(graph::Vocabulary& vocabulary) {
  add_facts(vocabulary.facts);
  vocabulary.leaves.add({.name = "engage", .tick = engage});
  vocabulary.leaves.add({.name = "choose_target", .tick = choose_target});
  vocabulary.leaves.add({.name = "calm_down", .tick = calm_down});
  vocabulary.leaves.add({.name = "evade", .tick = evade});
}

void rally(SectorState& state, const Body& caller, const Body& enemy, float radius_m) {
  const World& world = state.now.world;
  state.neighbours.for_each_within(
      world.atlas, state.bodies, caller.location, radius_m, [&](Body& friendly) {
        const KindDef& kind = world.kinds[friendly.kind];
        if (&friendly == &enemy || kind.faction != world.kinds[caller.kind].faction ||
            kind.prowess.skills.empty())
          return;
        combat::add_threat(friendly, enemy.handle, 0);
        senses::reveal(state.now, friendly, enemy);
        far::notify(world, friendly, MindEvent::rallied);
      });
}

void settle_fights(SectorState& state) {
  for (const Struck& struck : state.events.struck) {
    Body* victim = state.bodies.find(struck.target);
    const Body* source = state.bodies.find(struck.source);
    if (!struck.hostile || !victim || !victim->alive() || !source) continue;
    combat::add_threat(*victim, struck.source, static_cast<float>(struck.strike.damage));
    senses::reveal(state.now, *victim, *source);
    far::notify(state.now.world, *victim, MindEvent::damaged);
  }
  combat::finish_evades(state.now, state.bodies);
  combat::settle(state.now, state.bodies);
}

}  // namespace yonder::verbs
