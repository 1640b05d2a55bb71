// The monsters of one spawn that have bodies, and the brain above theirs. None of it is stored.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/core/geometry.h"
#include "sim/graph/trace.h"
#include "sim/state/handle.h"
#include "sim/state/skill_definitions.h"
#include "sim/state/tactics_definitions.h"

namespace yonder {

struct SquadMember {
  BodyHandle who;
  SquadRoleRef role{0};
  bool takes_turns = true;
  BodyHandle turn_at;  // whom it may attack, if its squad limits attackers
  Tick since = 0;      // that it has had that turn, or waited for one
  Vec3 station{};      // its place in the formation

  static void fields(auto& self, auto& field) {
    field("who", self.who);
    field("role", self.role);
    field("turn_at", self.turn_at);
    field("since", self.since);
  }
};

// What a squad's graph asks for in a turn. Like a body's, it reaches nobody by itself.
struct SquadIntents {
  bool roles = false;
  std::optional<Selector> targets;
  std::optional<SquadOrderRef> order;
};

struct Squad {
  std::vector<SquadMember> members;  // the living, by slot, so the first leads
  graph::State brain;
  SquadOrderRef order{0};
  std::int32_t size_at_ease = 0;  // how many it had when it was last out of a fight
  float health = 1;               // of that many
  bool in_combat = false;
  Vec3 leader_at{};
  graph::Trace trace;  // for operators; no part of the hash

  const SquadMember* member(BodyHandle who) const {
    const auto found = std::ranges::find(members, who, &SquadMember::who);
    return found == members.end() ? nullptr : &*found;
  }
};

using Squads = std::map<SpawnRef, Squad>;

}  // namespace yonder
