#include "sim/tactics/criteria.h"

#include <algorithm>
#include <limits>

#include "sim/core/angles.h"
#include "sim/state/leash.h"
#include "sim/state/standing.h"
#include "sim/tactics/anchors.h"
#include "sim/tactics/influence.h"
#include "sim/tactics/judging.h"

namespace yonder::tactics {
namespace {

using graph::Type;
using Arguments = std::span<const float>;

constexpr float nowhere_m = std::numeric_limits<float>::max();

const Judge& judge_of(const graph::Agent& agent) {
  return static_cast<const Judge&>(agent);
}

template <auto Read>
float of_point(const graph::Agent& agent, Arguments) {
  return static_cast<float>(Read(judge_of(agent), judge_of(agent).prospect->point));
}

template <auto Read>
float of_other(const graph::Agent& agent, Arguments) {
  return static_cast<float>(Read(judge_of(agent), *judge_of(agent).prospect->other));
}

std::optional<Vec3> anchor_of(const graph::Agent& agent, float argument) {
  return position_of(judge_of(agent), static_cast<Anchor>(static_cast<int>(argument)));
}

float distance_to_anchor(const graph::Agent& agent, Arguments arguments) {
  const std::optional<Vec3> anchor = anchor_of(agent, arguments[0]);
  return anchor ? glm::distance(*anchor, judge_of(agent).prospect->point) : nowhere_m;
}

float seen_from(const graph::Agent& agent, Arguments arguments) {
  const Judge& mind = judge_of(agent);
  const std::optional<Vec3> anchor = anchor_of(agent, arguments[0]);
  mind.steps += sight_line_steps;
  return static_cast<float>(anchor && mind.space().in_sight(*anchor, mind.prospect->point));
}

float angle_at(const graph::Agent& agent, Arguments arguments) {
  const std::optional<Vec3> corner = anchor_of(agent, arguments[0]);
  const std::optional<Vec3> other = anchor_of(agent, arguments[1]);
  if (!corner || !other) return 0;
  return degrees_between(*other - *corner, judge_of(agent).prospect->point - *corner);
}

float path_length(const Judge& mind, Vec3 point) {
  const Path path = mind.space().find_path(mind.self.location.position, point, mind.kind().areas);
  mind.steps += path.steps;
  return path.status == PathStatus::complete ? path.length_m() : nowhere_m;
}

bool is_reachable(const Judge& mind, Vec3 point) {
  return path_length(mind, point) < nowhere_m;
}

float off_targets_facing(const Judge& mind, Vec3 point) {
  const Percept* target = mind.target();
  return target ? degrees_between(target->facing, point - target->position) : 0;
}

float elbow_room(const Judge& mind, Vec3 point) {
  constexpr float plenty_m = 20;
  float room_m = mind.now.world.atlas.scaled(mind.self.location.map, plenty_m);
  for (const HeldPoint& other : mind.reserved)
    room_m = std::min(room_m, glm::distance(other.point, point));
  return room_m;
}

float to_nearest_enemy(const Judge& mind, Vec3 point) {
  float nearest_m = nowhere_m;
  for (const Percept& percept : mind.self.memory)
    if (percept.enemy) nearest_m = std::min(nearest_m, glm::distance(percept.position, point));
  return nearest_m;
}

// What can be asked of any position, under the names `prefix.*`.
void add_facts_of_ground(Catalog<graph::Fact>& facts, const std::string& prefix) {
  const auto add = [&](const char* name, Type type, auto read) {
    facts.add({.name = prefix + name, .type = type, .read = of_point<decltype(read){}>});
  };
  add(".distance", Type::number, [](const Judge& mind, Vec3 at) { return mind.distance_to(at); });
  add(".in_leash", Type::boolean, [](const Judge& mind, Vec3 at) {
    return metres_past_leash(mind.now.world, mind.self, at) == 0;
  });
  add(".danger", Type::fraction,
      [](const Judge& mind, Vec3 at) { return influence_at(mind, at).danger; });
  add(".friend_strength", Type::number,
      [](const Judge& mind, Vec3 at) { return influence_at(mind, at).friends; });
  add(".enemy_strength", Type::number,
      [](const Judge& mind, Vec3 at) { return influence_at(mind, at).enemies; });
  facts.add({prefix + ".reachable", Type::boolean, of_point<is_reachable>});
  facts.add({prefix + ".path_length", Type::number, of_point<path_length>});
  const auto anchor = [](const char* name) {
    return graph::Parameter{.name = name, .type = Type::name, .names = "anchor"};
  };
  facts.add({prefix + ".distance_to", Type::number, distance_to_anchor, {anchor("anchor")}});
  facts.add({prefix + ".seen_from", Type::boolean, seen_from, {anchor("anchor")}});
  facts.add({prefix + ".angle_at", Type::number, angle_at, {anchor("corner"), anchor("from")}});
}

float other_has(const graph::Agent& agent, Arguments arguments) {
  const StatusRef status{static_cast<std::uint32_t>(arguments[0])};
  return static_cast<float>(std::ranges::count(judge_of(agent).prospect->other->statuses, status) >
                            0);
}

float other_is(const graph::Agent& agent, Arguments arguments) {
  const KindRef kind = judge_of(agent).prospect->other->kind;
  return static_cast<float>(kind && static_cast<float>(kind.index) == arguments[0]);
}

void add_facts_of_others(Catalog<graph::Fact>& facts) {
  const auto add = [&](const char* name, Type type, auto read) {
    facts.add({.name = name, .type = type, .read = of_other<decltype(read){}>});
  };
  using Other = const Percept&;
  add("other.health", Type::fraction, [](const Judge&, Other it) { return it.health; });
  add("other.in_sight", Type::boolean, [](const Judge&, Other it) { return it.in_sight; });
  add("other.casting", Type::boolean, [](const Judge&, Other it) { return it.casting; });
  add("other.wanted", Type::boolean, [](const Judge&, Other it) { return it.wanted; });
  add("other.age", Type::duration,
      [](const Judge& mind, Other it) { return mind.now.tick - it.at; });
  add("other.threat", Type::number, [](const Judge& mind, Other it) {
    const Threat* threat = threat_from(mind.self, it.who);
    return threat ? threat->amount : 0;
  });
  add("other.is_self", Type::boolean,
      [](const Judge& mind, Other it) { return it.who == mind.self.handle; });
  add("other.is_target", Type::boolean,
      [](const Judge& mind, Other it) { return it.who == mind.self.target; });
  add("other.is_ward", Type::boolean, [](const Judge& mind, Other it) {
    return mind.companion() && it.who == mind.companion()->ward;
  });
  add("other.attacks_self", Type::boolean,
      [](const Judge& mind, Other it) { return it.target == mind.self.handle; });
  add("other.attacks_ward", Type::boolean, [](const Judge& mind, Other it) {
    return mind.companion() && it.target && it.target == mind.companion()->ward;
  });
  facts.add({"other.is",
             Type::boolean,
             other_is,
             {{.name = "kind", .type = Type::name, .names = "kind"}}});
  facts.add({"other.has",
             Type::boolean,
             other_has,
             {{.name = "status", .type = Type::name, .names = "status"}}});
}

graph::Vocabulary without_selecting(const graph::Vocabulary& of_brains) {
  graph::Vocabulary vocabulary{.sets = of_brains.sets};
  for (const graph::Fact& fact : of_brains.facts)
    if (fact.name != "finds" && fact.name != "can_use") vocabulary.facts.add(fact);
  return vocabulary;
}

}  // namespace

graph::Vocabulary for_selectors(const graph::Vocabulary& of_brains) {
  graph::Vocabulary vocabulary = without_selecting(of_brains);
  add_facts_of_ground(vocabulary.facts, "other");
  add_facts_of_others(vocabulary.facts);
  return vocabulary;
}

graph::Vocabulary for_points(const graph::Vocabulary& of_brains) {
  graph::Vocabulary vocabulary = without_selecting(of_brains);
  add_facts_of_ground(vocabulary.facts, "point");
  vocabulary.facts.add({"point.flank_angle", Type::number, of_point<off_targets_facing>});
  vocabulary.facts.add({"point.elbow_room", Type::number, of_point<elbow_room>});
  vocabulary.facts.add({"point.enemy_distance", Type::number, of_point<to_nearest_enemy>});
  return vocabulary;
}

Effort effort_of(const graph::Expression& expression) {
  if (expression.read == of_point<is_reachable> || expression.read == of_point<path_length>)
    return Effort::search;
  Effort effort = expression.read == seen_from ? Effort::sight_line : Effort::arithmetic;
  for (const graph::Expression& operand : expression.operands)
    effort = std::max(effort, effort_of(operand));
  return effort;
}

}  // namespace yonder::tactics
