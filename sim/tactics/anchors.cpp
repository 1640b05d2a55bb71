#include "sim/tactics/anchors.h"

namespace yonder::tactics {

const Percept* lead_of(const Body& body) {
  const Percept* freshest = nullptr;
  for (const Percept& percept : body.memory) {
    if (percept.enemy && !percept.in_sight && !percept.searched &&
        (!freshest || percept.at > freshest->at))
      freshest = &percept;
  }
  return freshest;
}

std::optional<Vec3> position_of(const Mind& mind, Anchor anchor) {
  switch (anchor) {
    case Anchor::self: return mind.self.location.position;
    case Anchor::home: return mind.self.home;
    case Anchor::target:
      if (const Percept* target = mind.target()) return target->position;
      break;
    case Anchor::lead:
      if (const Percept* lead = lead_of(mind.self)) return lead->position;
      break;
    case Anchor::leader:
      if (const Squad* squad = mind.squad()) return squad->leader_at;
      break;
    case Anchor::ward:
      if (const Companion* companion = mind.companion(); companion && companion->ward)
        return companion->ward_at;
      break;
  }
  return std::nullopt;
}

}  // namespace yonder::tactics
