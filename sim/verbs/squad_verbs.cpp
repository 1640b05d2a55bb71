#include "sim/verbs/squad_verbs.h"

#include "sim/tactics/turns.h"
#include "sim/verbs/leaf_tools.h"

namespace yonder::verbs {
namespace {

using graph::Call;
using graph::Status;
using graph::Type;

template <auto Write>
Status for_squad(const Call& call) {
  SquadIntents* intents = mind_of(call.agent).for_squad;
  if (!intents) return Status::failure;
  Write(*intents, call.arguments);
  return Status::success;
}

void give_roles(SquadIntents& intents, std::span<const float>) {
  intents.roles = true;
}

void give_targets(SquadIntents& intents, std::span<const float> arguments) {
  intents.targets = chosen<Selector>(arguments[0]);
}

void give_order(SquadIntents& intents, std::span<const float> arguments) {
  intents.order = named<SquadOrderRef>(arguments[0]);
}

// Zero for a body that is in no squad.
template <auto Read>
float of_squad(const graph::Agent& agent, std::span<const float>) {
  const auto& mind = static_cast<const Mind&>(agent);
  const Squad* squad = mind.squad();
  return squad ? static_cast<float>(Read(*squad, mind.self)) : 0;
}

bool has_turn_to_attack(const Mind& mind) {
  return tactics::may_attack(mind.now.world, mind.vicinity.teamwork(), mind.self, mind.self.target);
}

void add_squad_facts(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, auto read, const char* names = "") {
    facts.add({.name = name, .type = type, .read = of_squad<decltype(read){}>, .names = names});
  };
  add("squad.size", Type::number, [](const Squad& it, const Body&) { return it.members.size(); });
  add("squad.losses", Type::number,
      [](const Squad& it, const Body&) { return it.size_at_ease - std::ssize(it.members); });
  add("squad.health", Type::fraction, [](const Squad& it, const Body&) { return it.health; });
  add("squad.in_combat", Type::boolean, [](const Squad& it, const Body&) { return it.in_combat; });
  add(
      "squad.order", Type::name, [](const Squad& it, const Body&) { return it.order.index; },
      "squad_order");
  add(
      "self.squad_role", Type::name,
      [](const Squad& it, const Body& self) { return it.member(self.handle)->role.index; },
      "squad_role");
  add("self.follows", Type::boolean,
      [](const Squad& it, const Body& self) { return it.members.front().who != self.handle; });
  add("leader.distance", Type::number, [](const Squad& it, const Body& self) {
    return glm::distance(it.leader_at, self.location.position);
  });
  facts.add({"self.may_attack", Type::boolean, fact<has_turn_to_attack>});
}

}  // namespace

void add_squad_verbs(graph::Vocabulary& vocabulary) {
  add_squad_facts(vocabulary.facts);
  vocabulary.leaves.add({.name = "give_roles", .tick = for_squad<give_roles>});
  vocabulary.leaves.add(
      {.name = "give_targets",
       .parameters = {{.name = "selector", .type = Type::name, .names = "selector"}},
       .tick = for_squad<give_targets>});
  vocabulary.leaves.add(
      {.name = "give_order",
       .parameters = {{.name = "order", .type = Type::name, .names = "squad_order"}},
       .tick = for_squad<give_order>});
}

}  // namespace yonder::verbs
