#include "sim/senses/senses.h"

#include <algorithm>

namespace yonder::senses {
namespace {

bool threatens(const Body& body, BodyHandle who) {
  return std::ranges::find(body.threat, who, &Threat::who) != body.threat.end();
}

// A full memory gives up the farthest bystander, and failing that the stalest attacker.
Percept* room_in_memory(Body& body, const Body& other) {
  if (body.memory.size() < max_percepts) return &body.memory.emplace_back();
  const auto worth = [&](const Percept& percept) {
    return std::tuple(threatens(body, percept.who), percept.at,
                      -glm::distance(percept.position, body.location.position));
  };
  Percept& least = *std::ranges::min_element(body.memory, {}, worth);
  if (threatens(body, least.who) && !threatens(body, other.handle)) return nullptr;
  return &(least = {});
}

Percept* remember(const Moment& now, Body& body, const Body& other) {
  const auto known = std::ranges::find(body.memory, other.handle, &Percept::who);
  Percept* percept = known != body.memory.end() ? &*known : room_in_memory(body, other);
  if (!percept) return nullptr;
  percept->who = other.handle;
  percept->position = other.location.position;
  percept->health = other.health_fraction();
  percept->at = now.tick;
  return percept;
}

void fade(const Moment& now, const Bodies& bodies, Body& body) {
  std::erase_if(body.memory, [&](const Percept& percept) {
    const Body* other = bodies.find(percept.who);
    return !other || !other->alive() || other->location.map != body.location.map ||
           now.tick - percept.at > memory_ticks;
  });
  for (Percept& percept : body.memory) percept.in_sight = false;
}

void look(const Moment& now, Space& space, const Neighbours& neighbours, const Bodies& bodies,
          Body& body) {
  const World& world = now.world;
  const KindDef& kind = world.kinds[body.kind];
  const std::vector<FactionRef>& enemies = world.factions[kind.faction].enemies;
  if (enemies.empty() && body.memory.empty()) return;
  neighbours.for_each_within(
      world.atlas, bodies, body.location, kind.temper.sight_m, [&](const Body& other) {
        if (&other == &body || !other.alive()) return;
        const bool enemy =
            std::ranges::find(enemies, world.kinds[other.kind].faction) != enemies.end();
        if (!enemy && !body.recall(other.handle)) return;
        if (!space.in_sight(body.location.position, other.location.position)) return;
        if (Percept* percept = remember(now, body, other)) {
          percept->in_sight = true;
          percept->fair_game = enemy && other.state != BodyState::evading &&
                               kind.areas.allows(space.area_at(other.location.position));
        }
      });
}

}  // namespace

void perceive(const Moment& now, Spaces& spaces, const Neighbours& neighbours, Bodies& bodies) {
  for (Body& body : bodies) {
    if (!has_turn(body, now.tick)) continue;
    fade(now, bodies, body);
    look(now, spaces[body.location.map], neighbours, bodies, body);
  }
}

void reveal(const Moment& now, Body& to, const Body& other) {
  if (!to.is_player()) remember(now, to, other);
}

}  // namespace yonder::senses
