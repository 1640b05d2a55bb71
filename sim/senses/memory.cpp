#include "sim/senses/memory.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/state/standing.h"

namespace yonder::senses {
namespace {

// Enemies come before allies, and the hurt and the near before the rest.
auto worth_of(const Body& body, const Percept& percept) {
  return std::tuple(percept.at, percept.fair_game, percept.ally ? -percept.health : 0,
                    -glm::distance(percept.position, body.location.position));
}

// A full memory has one.
std::vector<Percept>::const_iterator least_bystander_of(const Body& body) {
  auto least = body.memory.end();
  decltype(worth_of(body, *least)) least_worth;
  for (auto it = body.memory.begin(); it != body.memory.end(); ++it) {
    const auto worth = worth_of(body, *it);
    if ((least != body.memory.end() && worth >= least_worth) || threat_from(body, it->who))
      continue;
    least = it;
    least_worth = worth;
  }
  return least;
}

Percept* known_to(Body& body, BodyHandle who) {
  const auto known = std::ranges::find(body.memory, who, &Percept::who);
  return known == body.memory.end() ? nullptr : &*known;
}

}  // namespace

void remember(Body& body, const Percept& percept) {
  if (Percept* known = known_to(body, percept.who)) {
    *known = percept;
    return;
  }
  body.memory.push_back(percept);
  if (body.memory.size() <= max_bystanders + body.threat.size()) return;
  body.memory.erase(least_bystander_of(body));
}

void fade(const Moment& now, const Bodies& bodies, Body& body) {
  const Tick memory_ticks = now.world.kinds[body.kind].temper.memory_ticks;
  std::erase_if(body.memory, [&](const Percept& percept) {
    const Body* other = bodies.find(percept.who);
    return !other || !other->alive() || other->location.map != body.location.map ||
           now.tick - percept.at > memory_ticks;
  });
  for (Percept& percept : body.memory)
    percept.in_sight = percept.fair_game = percept.casting = false;
}

void reveal(const Moment& now, Body& to, const Body& other) {
  if (can_be_seen(other) || !to.recall(other.handle))
    tell(to, percept_of(now.tick, other), Sense::damage);
}

bool tell(Body& to, const Percept& known, Sense sense) {
  if (to.is_player()) return false;
  Percept* own = known_to(to, known.who);
  if (!own) {
    remember(to, {.who = known.who,
                  .position = known.position,
                  .health = known.health,
                  .at = known.at,
                  .sense = sense,
                  .enemy = true,
                  .facing = known.facing,
                  .target = known.target,
                  .kind = known.kind});
    return true;
  }
  if (own->at > known.at) return false;
  own->position = known.position;
  own->health = known.health;
  own->ally = own->would_help = false;
  own->enemy = true;
  if (known.kind) own->kind = known.kind;
  if (std::exchange(own->at, known.at) == known.at) return false;
  own->sense = sense;
  return std::exchange(own->searched, false);
}

}  // namespace yonder::senses
