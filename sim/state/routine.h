// What keeps a person to their schedule, or off it.
#pragma once

#include <string>

#include "sim/core/time.h"
#include "sim/space/atlas.h"
#include "sim/state/refs.h"

namespace yonder {

// Holds a person at a place, whatever their schedule says. It goes by names, and means nothing
// while content lacks the place.
struct Lock {
  std::string place;
  std::string activity;  // may be empty
  GameTime until;

  static void fields(auto& self, auto& field) {
    field("place", self.place);
    field("activity", self.activity);
    field("until", self.until);
  }
};

// What a person's body knows of its errand.
struct Routine {
  PlaceRef place;  // none for a body that is no person's
  Vec3 spot{};
  ActivityRef activity;  // none for someone who has no spot that suits it
  bool ignores_combat = false;

  bool under_way = false;  // toward `spot`
  bool followed = false;   // in the body's last turn, by the graph or without it
  bool reported = false;   // that they are getting nowhere; once an errand is enough
  Vec3 last_seen_at{};
  Tick still_since = 0;

  static void fields(auto& self, auto& field) {
    field("place", self.place);
    field("spot", self.spot);
    field("activity", self.activity);
    field("ignores_combat", self.ignores_combat);
    field("under_way", self.under_way);
    field("followed", self.followed);
    field("last_seen_at", self.last_seen_at);
    field("still_since", self.still_since);
  }
};

}  // namespace yonder
