#pragma once

#include "sim/core/random.h"
#include "sim/graph/vocabulary.h"
#include "sim/state/body.h"
#include "sim/state/moment.h"
#include "sim/state/teamwork.h"

namespace yonder {

namespace combat {
struct Reasons;
}

// All that a fact or a leaf can reach. No other body is in here: a brain knows others only through
// `self.memory`, and acts only by writing `self.intent`.
struct Mind : graph::Agent {
  const Moment& now;
  Body& self;
  const PersonRecord* person;    // null for a monster
  const MonsterRecord* monster;  // null for a person or a minion
  Random& random;
  Vicinity& vicinity;
  const NewsRecord* news = nullptr;    // null in a world that has no tallies
  combat::Reasons* reasons = nullptr;  // null unless it is traced
  SquadIntents* for_squad = nullptr;   // null unless its squad's graph is running on it

  const KindDef& kind() const { return now.world.kinds[self.kind]; }
  const Percept* target() const { return self.recall(self.target); }
  // Each is null for a body that has none.
  const Squad* squad() const { return vicinity.teamwork().squad_of(self); }
  const Companion* companion() const { return vicinity.teamwork().companion_of(self); }
  Space& space() const { return vicinity.space(self.location.map); }
  float distance_to(Vec3 point) const { return glm::distance(self.location.position, point); }
};

// What the game tells graphs of, in the order of the vocabulary's events.
enum class MindEvent : std::uint8_t { damaged, rallied, alerted, news };

}  // namespace yonder
