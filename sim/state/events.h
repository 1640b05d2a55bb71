// How the domains report upward, without knowing who listens. Events last for one tick.
#pragma once

#include <vector>

#include "sim/state/intent.h"

namespace yonder {

// A hostile strike that was not missed, for those who care about nothing else.
struct Damaged {
  BodyHandle victim;
  BodyHandle attacker;
  Strike strike;
  Location where;
  bool fatal = false;
  RecordId credit;  // the attacker, or the player whose minion it is; may be none
};

// A skill or a status's turn has reached a body, whatever came of it.
struct Struck {
  BodyHandle target;
  BodyHandle source;  // may find nothing
  Strike strike;
  Location where;
  bool hostile = true;
};

// A summoning skill has landed.
struct Summoned {
  BodyHandle summoner;
  SkillRef skill;
};

struct ReachedPortal {
  BodyHandle body;
  PortalRef portal;
};

struct Events {
  std::vector<Struck> struck;
  std::vector<Damaged> damaged;
  std::vector<Summoned> summoned;
  std::vector<ReachedPortal> reached_portals;

  void clear() {
    struck.clear();
    damaged.clear();
    summoned.clear();
    reached_portals.clear();
  }
};

}  // namespace yonder
