#pragma once

#include "sim/core/random.h"
#include "sim/graph/vocabulary.h"
#include "sim/state/body.h"
#include "sim/state/moment.h"

namespace yonder::verbs {

// All that a fact or a leaf can reach. No other body is in here: a brain knows others only through
// `self.memory`, and acts only by writing `self.intent`.
struct Mind : graph::Agent {
  const Moment& now;
  Body& self;
  const PersonRecord* person;  // null for a monster
  Random& random;

  const KindDef& kind() const { return now.world.kinds[self.kind]; }
  const Percept* target() const { return self.recall(self.target); }
  float distance_to(Vec3 point) const { return glm::distance(self.location.position, point); }
};

inline Mind& mind_of(graph::Agent& agent) {
  return static_cast<Mind&>(agent);
}

// Makes a graph's fact of a function of the mind.
template <auto Read>
float fact(const graph::Agent& agent, std::span<const float>) {
  return static_cast<float>(Read(static_cast<const Mind&>(agent)));
}

// For a leaf that is interrupted on its way somewhere. A cast is left to land.
inline void stop_moving(graph::Agent& agent) {
  Body& self = mind_of(agent).self;
  self.intent.reset();
  if (self.state == BodyState::moving) self.intent = intent::Halt{};
}

}  // namespace yonder::verbs
