#include <algorithm>
#include <utility>

#include "sim/combat/casting.h"
#include "sim/combat/choosing.h"
#include "sim/combat/statuses.h"
#include "sim/verbs/leaf_tools.h"
#include "sim/verbs/skill_leaves.h"

namespace yonder::verbs {
namespace {

using graph::Type;

constexpr float lately_ticks = 2 * ticks_per_second;

template <auto Read>
float fact_of_one(const graph::Agent& agent, std::span<const float> arguments) {
  return static_cast<float>(Read(static_cast<const Mind&>(agent), arguments[0]));
}

float share(float part, float whole) {
  return whole > 0 ? part / whole : 0;
}

float ticks_since(const Mind& mind, Tick then) {
  return static_cast<float>(mind.now.tick - then);
}

float most_hurt_ally(const Mind& mind) {
  float least = 1;
  for (const Percept& percept : mind.self.memory)
    if (percept.ally && percept.in_sight) least = std::min(least, percept.health);
  return least;
}

// On a copy of the dice, since reading a fact changes nothing.
bool can_use(const Mind& mind, float argument) {
  const auto skill = named<SkillRef>(argument);
  Random random = mind.random;
  return mind.now.world.skills.has(skill) &&
         combat::aim_named(mind, skill, mind.now.world.skills[skill].selector, random);
}

template <std::size_t Index>
bool has_trait(const Mind& mind) {
  return mind.self.has(static_cast<Trait>(Index));
}

template <std::size_t... Index>
void add_traits(Catalog<graph::Fact>& facts, std::index_sequence<Index...>) {
  const std::vector<std::string> names = trait_names();
  (facts.add(
       {.name = "self." + names.at(Index), .type = Type::boolean, .read = fact<has_trait<Index>>}),
   ...);
}

void add_plain_facts(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, auto read) {
    facts.add({.name = name, .type = type, .read = fact<decltype(read){}>});
  };
  add("self.health", Type::fraction, [](const Mind& mind) { return mind.self.health_fraction(); });
  add("self.energy", Type::fraction, [](const Mind& mind) {
    return share(mind.self.vitals.energy, mind.self.vitals.stats[stat::energy]);
  });
  add("self.shield", Type::fraction, [](const Mind& mind) {
    return share(mind.self.vitals.shield, mind.self.vitals.stats[stat::shield]);
  });
  add("self.level", Type::number, [](const Mind& mind) { return mind.self.vitals.level; });
  add("self.casting", Type::boolean,
      [](const Mind& mind) { return mind.self.state == BodyState::casting; });
  add("self.hidden", Type::boolean,
      [](const Mind& mind) { return mind.self.vitals.traits.unseen(); });
  add("self.attackers", Type::number, [](const Mind& mind) { return mind.self.threat.size(); });
  add("self.minions", Type::number, [](const Mind& mind) { return mind.self.vitals.minions; });
  add("self.age", Type::duration, [](const Mind& mind) {
    const Tick born_at = mind.self.engagement.born_at;
    return ticks_since(mind, born_at > 0 ? born_at : long_ago);
  });
  add("self.combat_time", Type::duration, [](const Mind& mind) {
    return mind.self.in_combat ? ticks_since(mind, mind.self.engagement.began) : 0;
  });
  add("ally.health", Type::fraction, [](const Mind& mind) { return most_hurt_ally(mind); });
  add("target.casting", Type::boolean, [](const Mind& mind) {
    return mind.target() && mind.target()->in_sight && mind.target()->casting;
  });
}

void add_facts_of_one(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, const graph::Parameter& parameter, auto read) {
    facts.add({.name = name,
               .type = type,
               .read = fact_of_one<decltype(read){}>,
               .parameters = {parameter}});
  };
  const graph::Parameter skill{.name = "skill", .type = Type::name, .names = "skill"};
  const graph::Parameter status{.name = "status", .type = Type::name, .names = "status"};
  const graph::Parameter lately{.name = "within", .type = Type::duration, .fallback = lately_ticks};
  add("can_use", Type::boolean, skill,
      [](const Mind& mind, float name) { return can_use(mind, name); });
  add("after", Type::boolean, skill, [](const Mind& mind, float name) {
    return mind.self.vitals.last_skill == named<SkillRef>(name);
  });
  add("since", Type::duration, skill, [](const Mind& mind, float name) {
    const SkillUse* use = combat::last_use(mind.self, named<SkillRef>(name));
    return ticks_since(mind, use ? use->began : long_ago);
  });
  add("self.has", Type::boolean, status, [](const Mind& mind, float name) {
    return combat::stacks_of(mind.self, named<StatusRef>(name)) > 0;
  });
  add("self.stacks", Type::number, status, [](const Mind& mind, float name) {
    return combat::stacks_of(mind.self, named<StatusRef>(name));
  });
  add("target.has", Type::boolean, status, [](const Mind& mind, float name) {
    return mind.target() && std::ranges::count(mind.target()->statuses, named<StatusRef>(name)) > 0;
  });
  add("self.hit_in_melee", Type::boolean, lately, [](const Mind& mind, float ticks) {
    return ticks_since(mind, mind.self.vitals.hit_in_melee_at) <= ticks;
  });
  add("self.hit_from_afar", Type::boolean, lately, [](const Mind& mind, float ticks) {
    return ticks_since(mind, mind.self.vitals.hit_from_afar_at) <= ticks;
  });
}

}  // namespace

void add_skill_facts(graph::Vocabulary& vocabulary) {
  add_plain_facts(vocabulary.facts);
  add_facts_of_one(vocabulary.facts);
  add_traits(vocabulary.facts,
             std::make_index_sequence<static_cast<std::size_t>(Trait::redirecting) + 1>());
}

}  // namespace yonder::verbs
