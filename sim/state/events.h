// How the domains report upward, without knowing who listens. Events last for one tick.
#pragma once

#include <vector>

#include "sim/state/intent.h"

namespace yonder {

struct Damaged {
  BodyHandle victim;
  BodyHandle attacker;
  Strike strike;
  Location where;
  bool fatal = false;
};

struct ReachedPortal {
  BodyHandle body;
  PortalRef portal;
};

struct Events {
  std::vector<Damaged> damaged;
  std::vector<ReachedPortal> reached_portals;

  void clear() {
    damaged.clear();
    reached_portals.clear();
  }
};

}  // namespace yonder
